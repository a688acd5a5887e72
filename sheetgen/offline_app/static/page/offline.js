// Keeping the app and its games on the device. service_worker.js is the other half.

let persisting = false;

function askToPersist() {
  if (!persisting) navigator.storage?.persist?.().catch(() => {});
  persisting = true;
}

const HOLD_STEP = 600; // seconds; a hold is not rewritten for less
let held = null;

// Until then, the service worker opens this very version, even if it has a newer one.
function holdUpdatesUntil(seconds) {
  if (Number.isNaN(seconds) || (held !== null && Math.abs(seconds - held) < HOLD_STEP)) return;
  held = seconds;
  const hold = new Response(JSON.stringify({ version: build.version, until: seconds * 1000 }));
  allowed(() => caches.open(`hold ${base}`).then((cache) => cache.put(`${base}hold`, hold)).catch(() => {}));
}

// Only once Python is up, so that the first throw does not wait for what it has no need of.
ready.then(async () => {
  if (!serviceWorkers) return;
  const register = () => serviceWorkers.register("service_worker.js").catch(() => {});
  register();
  addEventListener("online", register);
  await serviceWorkers.ready;
  states.add("app-offline-ready");
});
