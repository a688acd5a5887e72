// Keeping the app and its games on the device. service_worker.js is the other half.

let persisting = false;

function askToPersist() {
  if (!persisting) navigator.storage?.persist?.().catch(() => {});
  persisting = true;
}

// Updates

const HOLD_STEP = 600; // seconds; the hold is rewritten only when its end moves by more
let heldUntil = null;

// The service worker opens this version until the given time, even if it has a newer one.
async function writeHold(seconds) {
  const hold = new Response(JSON.stringify({ version: build.version, until: seconds * 1000 }));
  await (await caches.open(`hold ${base}`)).put(`${base}hold`, hold);
}

function holdUpdatesUntil(seconds) {
  if (Number.isNaN(seconds) || (heldUntil !== null && Math.abs(seconds - heldUntil) < HOLD_STEP)) return;
  heldUntil = seconds;
  writeHold(seconds).catch(() => {}); // without caches there is no other version either
}

addEventListener("click", ({ target }) => {
  if (target.closest("[data-update]")) writeHold(0).finally(() => location.reload());
});

// Whether every file is on the device

const RETRY = 20000; // ms after a file could not be fetched
let retrying;

// `state` is "saving", "ready", "lacking", "full" or "never". Each has its line on the start page.
function showReadiness(state, share = 0) {
  states.remove(...[...states].filter((name) => name.startsWith("app-offline-")));
  states.add(`app-offline-${state}`);
  document.documentElement.style.setProperty("--saved", share);
  clearTimeout(retrying);
  if (state === "lacking") retrying = setTimeout(checkFiles, RETRY);
}

async function checkFiles() {
  try {
    await serviceWorkers.register("service_worker.js");
  } catch (error) {
    return showReadiness(error.name === "TypeError" ? "lacking" : "never"); // a TypeError is the network's
  }
  (await serviceWorkers.ready).active.postMessage("check");
}

showReadiness(serviceWorkers ? "saving" : "never");

// The check waits for Python, so that it does not slow the first throw down.
ready.then(() => {
  if (!serviceWorkers) return;
  serviceWorkers.onmessage = ({ data }) => {
    showReadiness(data.state, data.share);
    if (data.state === "ready") states.toggle("app-outdated", data.version !== build.version);
  };
  serviceWorkers.oncontrollerchange = checkFiles;
  addEventListener("online", checkFiles);
  // An app on the home screen can stay open for weeks, and a browser looks for updates only at an opening.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    checkFiles();
    serviceWorkers.ready.then((registration) => registration.update()).catch(() => {});
  });
  checkFiles();
});
