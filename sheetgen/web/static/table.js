// Sends forms without leaving the page, and redraws the page when its table changes.
// The server draws every page and knows the rules. Nothing here needs a secure origin.
"use strict";

const SETTLE = 600; // ms in which new main buttons ignore taps that were meant for the old ones
const SILENCE = 25000; // ms without a heartbeat before the connection counts as lost
const PATIENCE = 10000; // ms for an answer
const UPLOAD_PATIENCE = 180000;

const $ = (selector) => document.querySelector(selector);
const page = $("#page");
const words = document.body.dataset;

// Drawing

// Make `old` like `fresh`. What stays keeps its focus, its typed text and its open state.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
  const rest = [...old.childNodes];
  for (const child of [...fresh.childNodes]) {
    const alike = (node) => node.nodeName === child.nodeName && node.id === child.id;
    const at = child.id ? rest.findIndex(alike) : rest.length && alike(rest[0]) ? 0 : -1;
    if (at < 0) {
      old.insertBefore(child, rest[0] || null);
    } else {
      rest.splice(0, at).forEach((node) => node.remove());
      morph(rest.shift(), child);
    }
  }
  rest.forEach((node) => node.remove());
}

let settled = 0;
const step = () => $("#dock")?.dataset.step;
const scene = () => ["#dice", "#ranking", "#rows"].filter($).join();

function draw(html, url) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const before = { step: step(), scene: scene(), say: page.dataset.say, focus: document.activeElement };
  morph(page, fresh.getElementById("page"));
  document.title = fresh.title;
  if (url !== address()) history.replaceState(null, "", url);
  const newStep = step() && step() !== before.step;
  if (newStep) settled = performance.now() + SETTLE;
  settle();
  if (page.dataset.say !== before.say) $("#said").textContent = page.dataset.say;
  if (!before.focus.isConnected) ($("#dock .primary") || $("#main")).focus({ preventScroll: true });
  const diceHidden = $("#move") && $("#dice").getBoundingClientRect().top < 0;
  if (scene() !== before.scene || (newStep && diceHidden)) scrollTo(0, 0);
}

function settle() {
  const left = settled - performance.now();
  for (const button of document.querySelectorAll("#dock button")) {
    if (left > 0) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
  if (left > 0) setTimeout(settle, left);
}

// Bring the cursor or the hint into view, above the main buttons. Where not all of a hint fits,
// the dice come before its details, and its first sentence before the dice.
function reveal() {
  const shown = $("[data-show]");
  if (!shown) return;
  const hinting = shown.id === "hint";
  for (const part of hinting ? [shown, $("#dice"), $("#hint p")] : [shown]) {
    part.style.scrollMargin = `${hinting ? 8 : 48}px 0 ${($("#dock")?.offsetHeight || 0) + 16}px`;
    part.scrollIntoView({ block: "nearest" });
  }
}

function notify(text, kind = "") {
  const notice = $("#notice");
  if (notice.textContent !== text) notice.textContent = text;
  notice.className = kind;
}

// Asking the server. One request runs at a time, so answers are drawn in order.

const address = () => location.href.split("#")[0];
let queue = Promise.resolve();
let pending = 0; // taps that are not yet answered
let failures = 0; // a tap that fails takes those behind it along, or they would land a cell early
const inTurn = (task) => (queue = queue.then(task).catch(console.error));

// Gives "drawn", "refused", or "lost" where no answer came.
async function request(url, options = {}, patience = PATIENCE) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  let response, text;
  try {
    response = await fetch(url, { ...options, signal: abort.signal });
    text = await response.text();
  } catch {
    return "lost";
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) {
    const events = page.dataset.events;
    draw(text, response.url);
    if (page.dataset.events !== events) listen();
    return "drawn";
  }
  if (response.status === 404 && !options.method) location.reload(); // the table was closed
  else notify(text);
  return "refused";
}

// `prepare` gives the address, the options and the form, when the request's turn has come.
function send(prepare, busy = "") {
  const failedBefore = failures;
  pending += 1;
  return inTurn(async () => {
    try {
      const [url, options, form] = (failures === failedBefore && prepare()) || [];
      if (!url) return;
      notify(busy, "busy");
      const outcome = await request(url, options, busy ? UPLOAD_PATIENCE : PATIENCE);
      if (outcome === "lost") notify(words.unsent);
      if (outcome === "drawn") {
        notify("");
        reveal();
      } else failures += 1;
      if (form?.matches(outcome === "drawn" ? ".field, [data-auto]" : "[data-auto]")) form.reset();
    } finally {
      pending -= 1;
    }
  });
}

function posting(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  return [form.action, { method: "POST", body }, form];
}

// Keys may be tapped faster than they are answered. Each goes into the cell that is then due.
function press(key) {
  send(() => {
    const control = [...document.querySelectorAll("[data-key]")].find((c) => c.dataset.key === key);
    if (control?.disabled) {
      failures += 1;
      notify($("#sum").dataset.refusal);
    }
    if (!control || control.matches(":disabled, [aria-disabled]")) return null;
    return control.form ? posting(control.form, control) : [control.href];
  });
}

let tapped = null; // older browsers do not name a form's submitter

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-native]")) return;
  event.preventDefault();
  const button = event.submitter || (tapped?.form === form ? tapped : null);
  if (button?.matches("[aria-disabled]")) return;
  if (button?.dataset.key) return press(button.dataset.key);
  if (pending && form.id !== "done") return;
  const sure = button?.dataset.sure || form.dataset.sure;
  const meant = posting(form, button);
  if (!sure || confirm(sure)) send(() => meant);
});

document.addEventListener("click", (event) => {
  tapped = event.target.closest("button");
  if (event.target.closest("#notice")) notify("");
  if (!event.target.closest("#languages")) $("#languages").open = false;
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const url = link.href;
  if (link.dataset.key) press(link.dataset.key);
  else send(() => [url]).then(() => link.matches("[data-top]") && scrollTo(0, 0));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") notify("");
  if (!$("#sum") || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = { 0: "x", X: "x", "-": "x" }[event.key] || event.key;
  if (/^([1-6x.]|Backspace)$/.test(key)) press(key);
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-auto]")) {
    const meant = posting(target.form);
    send(() => meant);
  }
  if (target.dataset.upload && target.files.length) upload(target);
});

async function upload(input) {
  const [photo] = input.files;
  if (photo.size > input.dataset.most) return notify(input.dataset.tooLarge);
  const posted = [input.dataset.upload, { method: "POST", body: photo }];
  const { sure } = input.dataset;
  if (!sure || confirm(sure)) await send(() => posted, input.parentNode.dataset.busy);
  input.value = "";
}

// Staying in step. The stream carries a count, and a page with another count is out of date.

let source, watchdog, heard;
let catchingUp = false;
let stale = false;

function catchUp() {
  if (catchingUp) return;
  catchingUp = true;
  inTurn(async () => {
    catchingUp = false;
    if (heard > Number(page.dataset.rung) || stale) {
      stale = (await request(address())) === "lost";
      if (stale) setTimeout(catchUp, 1000);
    }
  });
}

function listen() {
  source?.close();
  clearTimeout(watchdog);
  if (!page.dataset.events || document.hidden) return;
  let first = true;
  source = new EventSource(page.dataset.events);
  watchdog = setTimeout(reconnect, PATIENCE);
  source.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, SILENCE);
    if ($("#notice").textContent === words.offline) notify("");
    heard = Number(data);
    if (first && data !== page.dataset.rung) stale = true; // the server may have restarted
    first = false;
    catchUp();
  };
  source.onerror = () => {
    source.close();
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, 1000);
  };
}

function reconnect() {
  inTurn(async () => {
    if ((await request(address())) === "lost") notify(words.offline);
    listen();
  });
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("pageshow", listen);
addEventListener("pagehide", () => source?.close());
reveal();
