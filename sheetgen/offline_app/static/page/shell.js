// The files of this folder become one script, which runs before any of the served pages' own.
// This one starts the worker, and says what it is doing.

const build = JSON.parse(document.getElementById("build").textContent);
const base = new URL("./", location.href).href;
const root = `${location.pathname}#`;
const states = document.documentElement.classList; // app.css shows and hides by these
const SILENCE = 90000; // ms without a sign of life, after which the start has failed

// Where storage is forbidden, merely asking for it throws. The worker meets that too, and reports it.
function allowed(use) {
  try {
    return use();
  } catch {}
}

// The language is a cookie, and here the page keeps the cookies.
const cookies = {};
const jar = `twenty-one ${new URL(base).pathname}`;
allowed(() => Object.assign(cookies, JSON.parse(localStorage.getItem(jar))));

function keepCookie(name, value) {
  cookies[name] = value;
  allowed(() => localStorage.setItem(jar, JSON.stringify(cookies)));
}

const wishes = () => [cookies.lang, ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()), "en"];
const language = () => wishes().find((code) => code in build.pages);

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

// A panel takes the place of the page. Without a name, the page comes back.
async function showPanel(name, detail = "") {
  await parsed;
  states.toggle("app-stopped", Boolean(name));
  for (const panel of document.querySelectorAll("[data-panel]")) {
    panel.hidden = panel.dataset.panel !== name || panel.lang !== language();
    if (panel.hidden) continue;
    panel.querySelector(".detail")?.replaceChildren(detail);
    panel.focus();
  }
}

const serviceWorkers = allowed(() => navigator.serviceWorker);
const installed = Boolean(serviceWorkers?.controller);

let worker, silence;
let running = false;
const listeners = {}; // by the worker's news

function stop(reason, detail) {
  worker?.terminate();
  clearTimeout(silence);
  showPanel(reason, detail);
}

function expectLife() {
  clearTimeout(silence);
  if (!running) silence = setTimeout(() => showPanel("cannot"), SILENCE);
}

let progress = 0;
function showProgress(share) {
  progress = Math.max(progress, Math.min(share, 1));
  for (const bar of document.querySelectorAll(".app-starting progress")) bar.value = progress;
}

const ready = new Promise((resolve) => {
  listeners.ready = () => {
    running = true;
    clearTimeout(silence);
    showPanel(null);
    states.remove("app-waiting", "app-tapped");
    states.add("app-ready");
    resolve();
  };
});
listeners.progress = ({ bytes }) => showProgress((0.8 * bytes) / build.bytes);
listeners.running = () => showProgress(0.9);
listeners.stopped = ({ reason, detail }) => stop(reason, detail);
let asking = false; // whether to go on without storage
listeners.unstored = ({ reason }) => {
  asking = true;
  showPanel(reason);
};

// The tab that opened last has the games. An earlier one that does not hear of it cannot write.
listeners.owner = () => {
  if (installed) showProgress(0.5);
  const tabs = new BroadcastChannel(jar);
  tabs.postMessage("opened");
  tabs.onmessage = () => stop("elsewhere");
};

addEventListener("click", ({ target }) => {
  if (target.closest("[data-reload]")) location.reload();
  if (target.closest("[data-unstored]")) {
    asking = false;
    states.add("app-unstored");
    showPanel(null);
    worker.postMessage({ do: "go on" });
  }
});

function startWorker() {
  if (!(self.WebAssembly && self.Worker && self.DecompressionStream)) return stop("cannot");
  states.add("app-waiting");
  worker = new Worker(`${build.static}/worker.js`, { type: "module" });
  worker.onerror = (event) => running || stop(navigator.onLine ? "cannot" : "unreachable", event.message);
  worker.onmessage = ({ data }) => {
    listeners[data.news](data);
    if (asking || data.news === "stopped") clearTimeout(silence);
    else expectLife();
  };
  const { pages, ...rest } = build;
  worker.postMessage({ do: "start", build: rest, base, root, locale: navigator.language, installed });
  expectLife();
}

try {
  startWorker();
} catch (error) {
  stop("cannot", String(error));
}
