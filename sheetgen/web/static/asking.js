// Asking the server, and staying in step with it. One request runs at a time, so answers are drawn
// in order.
"use strict";

const SILENCE = 25000; // ms without a heartbeat before the connection counts as lost
const PATIENCE = 10000; // ms for an answer
const UPLOAD_PATIENCE = 180000;
const AGAIN = 1000; // ms before another try

const address = () => location.href.replace(/#(?!\/)[^#]*$/, "");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let queue = Promise.resolve();
let pending = 0; // taps that are not yet answered
let failures = 0; // counts failed taps; those queued behind one are dropped
let moves = 0; // counts Back and Forward, after which an answer belongs to another page
const inTurn = (task) => (queue = queue.then(task).catch(console.error));

// Gives "drawn", "refused", "lost" where no answer came, or "left" where the user has gone back.
// `refused` is handed the reason, as text or as an element.
async function request(url, options = {}, { patience = PATIENCE, refused = notify } = {}) {
  const [abort, movesBefore] = [new AbortController(), moves];
  const timer = setTimeout(() => abort.abort(), patience);
  let response, text;
  try {
    response = await fetch(url, { ...options, headers: { accept: "text/html" }, signal: abort.signal });
    text = await response.text();
  } catch {
    return "lost";
  } finally {
    clearTimeout(timer);
  }
  if (moves !== movesBefore) return "left";
  if (response.ok) {
    const { events, inside } = page.dataset;
    draw(text);
    arriveAt(response.url, inside !== undefined);
    if (page.dataset.events !== events) listen();
    dispatchEvent(new Event("drawn"));
    return "drawn";
  }
  if (response.status === 404 && !options.method) location.reload(); // the table was closed
  else refused(response.headers.get("content-type")?.startsWith("text/html") ? parse(text).getElementById("refusal") : text);
  return "refused";
}

// Queue a request. `prepare` gives its address, options and form when its turn comes.
function send(prepare, { busy = "" } = {}) {
  const failedBefore = failures;
  pending += 1;
  return inTurn(async () => {
    try {
      const [url, options, form] = (failures === failedBefore && prepare()) || [];
      if (!url) return;
      notify(busy, "busy");
      const outcome = await request(url, options, { patience: busy ? UPLOAD_PATIENCE : PATIENCE });
      if (outcome === "lost") {
        notify(words.unsent, "lost");
        refresh(); // the tap may have counted
      }
      if (form?.matches(outcome === "drawn" ? ".field, [data-auto]" : "[data-auto]")) form.reset();
      if (outcome === "drawn") {
        notify("");
        reveal();
      } else failures += 1;
    } finally {
      pending -= 1;
    }
  });
}

// Back leads towards the start page. A table has at most two entries in the browser's history: its
// tabs share one, and what lies inside them, such as a sheet, has the one above. Coming out again
// marks that entry as spent, and Back then goes through both.

let spent = false;

function arriveAt(url, wasInside) {
  if (url === address()) return;
  const inside = "inside" in page.dataset;
  const entering = inside && !wasInside && !history.state?.above;
  const above = entering || Boolean(history.state?.above);
  spent = above && !inside;
  history[entering ? "pushState" : "replaceState"]({ above, spent }, "", url);
}

// In the app only the part after # changes, which a browser reports as it does Back.
function leaveFor(url) {
  spent = false;
  location.replace(url);
}

addEventListener("popstate", ({ state }) => {
  moves += 1;
  if (spent && !state?.above) history.back();
  else if (page.dataset.home || page.dataset.address) refresh();
  spent = Boolean(state?.spent);
});

// For a phone that came by a QR code, put the start page into the history, so that Back leads there.
function leadHome() {
  const { home, address: own } = page.dataset;
  spent = Boolean(history.state?.spent);
  if (own) history.replaceState(history.state, "", own); // the bare link would lead on to a table
  if (!home || history.state || document.referrer.startsWith(location.origin)) return;
  const here = location.href;
  history.replaceState({}, "", home);
  history.pushState({}, "", here);
}

// The event stream carries the server's revision. A page with an older one is fetched again.

let source, watchdog, heard;
let catchingUp = false;
let stale = false;

function refresh() {
  stale = true;
  catchUp();
}

function catchUp() {
  if (catchingUp) return;
  catchingUp = true;
  inTurn(async () => {
    catchingUp = false;
    if (heard > Number(page.dataset.revision) || stale) {
      stale = false;
      if ((await request(address())) === "lost") setTimeout(refresh, AGAIN);
    }
  });
}

function listen() {
  source?.close();
  clearTimeout(watchdog);
  heard = 0;
  keepAwake();
  if (!page.dataset.events || document.hidden) return;
  let first = true;
  source = new EventSource(page.dataset.events);
  watchdog = setTimeout(reconnect, PATIENCE);
  source.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, SILENCE);
    heard = Number(data);
    if (first && data !== page.dataset.revision) stale = true; // the server may have restarted
    if (first && $("#notice").matches(".lost")) stale = true;
    first = false;
    catchUp();
  };
  source.onerror = () => {
    source.close();
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, AGAIN);
  };
}

function reconnect() {
  inTurn(async () => {
    if ((await request(address())) === "lost") notify(words.offline, "lost");
    listen();
  });
}

// Browsers offer the wake lock on secure origins alone, and take it back when the page is hidden.
let lock = null;

function keepAwake() {
  const wanted = "awake" in page.dataset && !document.hidden;
  if (wanted && !lock) {
    const asked = (lock = navigator.wakeLock?.request("screen").catch(() => null));
    const forget = () => lock === asked && (lock = null);
    asked?.then((held) => (held ? held.addEventListener("release", forget) : forget()));
  } else if (!wanted && lock) {
    lock.then((held) => held?.release());
    lock = null;
  }
}

// A woken page asks at once, and does not wait for its stream.
function wake() {
  if (page.dataset.events && !document.hidden) refresh();
  listen();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pagehide", () => source?.close());
addEventListener("pageshow", ({ persisted }) => {
  leadHome();
  if (step() === "rematch") holdBack();
  showButtons();
  reveal();
  if (persisted) wake();
  else listen();
});
