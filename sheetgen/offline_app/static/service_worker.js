// Answers from the device, so that the app needs no network. The site's builder puts VERSION and
// FILES, with each file's hash, in front of this.
//
// Each version has a cache. It counts only when every file has arrived and matched its hash, and it
// is used from the next opening at which no game is going on.

const base = new URL("./", location.href).href;
const prefix = `version ${base} `;

async function fetchAll() {
  const cache = await caches.open(prefix + VERSION);
  for (const [path, integrity] of Object.entries(FILES)) {
    if (await cache.match(base + path)) continue;
    const lasting = /^(static|runtime|bundles)\//.test(path); // such a path names its content
    const kept = lasting && (await caches.match(base + path));
    const response = kept || (await fetch(base + path, { integrity, cache: lasting ? "default" : "no-cache" }));
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    // A browser opens no page from a redirected answer, and some hosts redirect index.html.
    await cache.put(base + path, response.redirected ? new Response(response.body, response) : response);
  }
}

// The cache of the version to open. Those from before it are of no more use.
async function dueCache() {
  const hold = await (await caches.match(`${base}hold`))?.json();
  const names = (await caches.keys()).filter((name) => name.startsWith(prefix));
  const held = hold?.until > Date.now() && names.includes(prefix + hold.version);
  const due = prefix + (held ? hold.version : VERSION);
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

addEventListener("install", (event) => event.waitUntil(fetchAll().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(base)) event.respondWith(answer(event.request));
});
