// Answers from the device, so that the app needs no network. The site's builder puts VERSION and
// FILES, with each file's hash and size, in front of this.
//
// Each version has a cache. It counts only when every file has arrived and matched its hash, and it
// is used from the next opening at which no game is going on. Caches can vanish at any time: they
// belong to the origin, so another site on the same host can delete them.

const base = new URL("./", location.href).href;
const prefix = `version ${base} `;
const LIST = `${base}files`; // each cache lists the paths that its version needs

async function missingIn(cacheName, paths) {
  const kept = new Set((await (await caches.open(cacheName)).keys()).map((request) => request.url));
  return paths.filter((path) => !kept.has(base + path));
}

const missing = () => missingIn(prefix + VERSION, Object.keys(FILES));
const sizeOf = (paths) => paths.reduce((sum, path) => sum + FILES[path].size, 0);

async function fetchInto(cache, path) {
  const lasting = /^(static|runtime|bundles)\//.test(path); // such a path names its content
  const kept = lasting && (await caches.match(base + path));
  const options = { integrity: FILES[path].integrity, cache: lasting ? "default" : "no-cache" };
  const response = kept || (await fetch(base + path, options));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  // A browser opens no page from a redirected answer, and some hosts redirect index.html.
  await cache.put(base + path, response.redirected ? new Response(response.body, response) : response);
}

// Fetch the files that this version's cache lacks. `report` hears of the progress and of a failure.
async function fillCache(report) {
  try {
    const paths = await missing();
    if (!paths.length) return;
    const cache = await caches.open(prefix + VERSION);
    await cache.put(LIST, new Response(JSON.stringify(Object.keys(FILES))));
    for (const [at, path] of paths.entries()) {
      await report({ state: "saving", share: 1 - sizeOf(paths.slice(at)) / sizeOf(Object.keys(FILES)) });
      await fetchInto(cache, path);
    }
    if ((await missing()).length) throw new Error("the cache was deleted while it was being filled");
  } catch (error) {
    await report({ state: error.name === "QuotaExceededError" ? "full" : "lacking" });
    throw error;
  }
}

async function tellPages(news) {
  for (const page of await clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(base)) page.postMessage(news);
  }
}

// The name of the cache whose version a game holds on to, if that cache is still whole.
async function heldCache(names) {
  const hold = await (await caches.match(`${base}hold`))?.json();
  const name = prefix + hold?.version;
  if (!(hold?.until > Date.now()) || hold.version === VERSION || !names.includes(name)) return null;
  const paths = (await (await caches.match(LIST, { cacheName: name }))?.json()) ?? [];
  return (await missingIn(name, paths)).length ? null : name;
}

// The name of the cache to open the app from. Older caches are deleted.
async function dueCache() {
  const names = (await caches.keys()).filter((name) => name.startsWith(prefix));
  const due = (await heldCache(names)) ?? prefix + VERSION;
  const outdated = names.slice(0, Math.max(names.indexOf(due), 0)).filter((name) => name !== prefix + VERSION);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  return due;
}

async function answer(request) {
  const url = request.url.split(/[?#]/)[0];
  const opening = url === base || url === `${base}index.html`;
  const kept = opening ? caches.match(`${base}index.html`, { cacheName: await dueCache() }) : caches.match(url);
  return (await kept) ?? fetch(request);
}

addEventListener("install", (event) => {
  const report = registration.active ? () => {} : tellPages; // an update is fetched in silence
  event.waitUntil(fillCache(report).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// A page asks for a check of the files. Checks run one after the other.
let checks = Promise.resolve();
addEventListener("message", (event) => {
  checks = checks
    .then(() => fillCache(tellPages))
    .then(() => tellPages({ state: "ready", version: VERSION }), console.warn);
  event.waitUntil(checks);
});

addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(base)) event.respondWith(answer(event.request));
});
