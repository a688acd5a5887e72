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

const siteKey = `twenty-one ${new URL(base).pathname}`; // other sites on this host share the storage

// The served pages keep the language in a cookie. Here the cookies are kept in localStorage.
const cookies = {};
allowed(() => Object.assign(cookies, JSON.parse(localStorage.getItem(siteKey))));

function keepCookie(name, value) {
  cookies[name] = value;
  allowed(() => localStorage.setItem(siteKey, JSON.stringify(cookies)));
}

const wishes = () => [cookies.lang, ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()), "en"];
const language = () => wishes().find((code) => code in build.pages);
const wording = (name) => document.querySelector(`[data-for=${language()}]`).dataset[name]; // see shell.html

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

// A panel takes the place of the page. Without a name, the page comes back.
async function showPanel(name, detail = "") {
  await parsed;
  states.toggle("app-stopped", Boolean(name));
  if (name) document.getElementById("notice").replaceChildren();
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
const news = new EventTarget(); // the worker's messages
const onNews = (name, listener) => news.addEventListener(name, ({ detail }) => listener(detail));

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
  onNews("ready", () => {
    running = true;
    clearTimeout(silence);
    showPanel(null);
    states.remove("app-waiting", "app-tapped");
    states.add("app-ready");
    resolve();
  });
});
onNews("progress", ({ bytes }) => showProgress((0.8 * bytes) / build.bytes));
onNews("running", () => showProgress(0.9));
onNews("stopped", ({ reason, detail }) => stop(reason, detail));
let asking = false; // true while the user is asked whether to go on without storage
onNews("unstored", ({ reason }) => {
  asking = true;
  showPanel(reason);
});

// The tab that opened last has the games. If an earlier tab misses this message, storage.js refuses its writes.
onNews("owner", () => {
  if (installed) showProgress(0.5);
  const tabs = new BroadcastChannel(siteKey);
  tabs.postMessage("opened");
  tabs.onmessage = () => stop("elsewhere");
});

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
    news.dispatchEvent(new CustomEvent(data.news, { detail: data }));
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
