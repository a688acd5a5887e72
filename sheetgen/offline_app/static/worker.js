// Runs Python, away from the page. `services` below is what offline_app/worker.py describes.

import { readBundle, unpack } from "./bundles.js";
import { Storage, reasonOf } from "./storage.js";

const DATA = "/games";

const tell = (news, details = {}) => postMessage({ news, ...details });

// Downloads

let arrived = 0;
let firstVisit;
let fromNetwork; // a promise of whether Python has to be downloaded
const fetchPlainly = self.fetch.bind(self);

// Pyodide uses this too, so that its files count for the progress, and a failure is not swallowed.
async function download(url) {
  // On a first visit the service worker may not control this worker, so look in its cache here.
  const kept = firstVisit && (await self.caches?.match(url).catch(() => null));
  const response = kept || (await fetchPlainly(url));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  if (!exchange && (await fromNetwork)) count(response.clone().body.getReader());
  // Not every host knows this type, and no browser compiles without it.
  const mistyped = String(url).endsWith(".wasm") && response.headers.get("content-type") !== "application/wasm";
  return mistyped ? new Response(response.body, { headers: { "content-type": "application/wasm" } }) : response;
}

async function count(reader) {
  try {
    for (let piece; !(piece = await reader.read()).done; ) tell("progress", { bytes: (arrived += piece.value.length) });
  } catch (error) {
    stop("unreachable")(error);
  }
}

const stop = (reason) => (error) => {
  tell("stopped", { reason, detail: String(error) });
  return new Promise(() => {});
};

// Starting

let exchange;
let goOnUnstored; // called when the user chooses to go on without storage

async function start({ build, base, root, locale, installed }) {
  firstVisit = !installed;
  const at = (path) => new URL(path, base).href;
  fromNetwork = firstVisit || caches.match(at(`${build.runtime}/pyodide.asm.wasm`)).then((kept) => !kept, () => true);
  const needed = (url) => download(url).catch(stop("unreachable"));
  self.fetch = needed;
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(stop("cannot"));

  let storage = new Storage(`twenty-one ${new URL(base).pathname}`);
  const taken = storage.take().then(
    () => tell("owner"),
    (error) => {
      storage = null;
      tell("unstored", { reason: reasonOf(error) });
      return new Promise((resolve) => (goOnUnstored = resolve));
    },
  );
  const bundles = Promise.all(build.bundles.map((path) => needed(at(path)).then(readBundle)));
  const script = (name) =>
    import(at(`${build.runtime}/${name}`)).catch((error) =>
      stop(error instanceof SyntaxError ? "cannot" : "unreachable")(error),
    );
  const runtime = script("pyodide.asm.js");
  const pyodide = await (await script("pyodide.js")).loadPyodide({
    indexURL: at(build.runtime),
    lockFileContents: build.lock,
    createPyodideModule: async (settings) => (await runtime).default(settings),
    env: { LANG: "C.UTF-8", LC_PAPER: locale, PYTHONDONTWRITEBYTECODE: "1" },
  });
  tell("running");
  const { FS } = pyodide;
  (await bundles).forEach((files) => unpack(FS, build.packages, files));
  const gc = pyodide.pyimport("gc");
  gc.disable(); // importing makes many objects, and next to no garbage
  const python = pyodide.pyimport("sheetgen.offline_app.start");
  gc.freeze();
  gc.enable();
  await taken;
  storage?.fill(FS, DATA);

  const lacking = new Map(Object.entries(build.heavy));
  const loading = new Map();
  async function load(path) {
    try {
      unpack(FS, build.packages, await readBundle(await download(at(path))));
    } catch {
      loading.delete(path);
      return false;
    }
    pyodide.pyimport("importlib").invalidate_caches();
    for (const [name, bundle] of lacking) if (bundle === path) lacking.delete(name);
    return true;
  }
  const services = {
    async save() {
      const outcome = (await storage?.save(FS, DATA)) ?? "unchanged";
      if (outcome === "saved") tell("saved");
      if (outcome === "forbidden") tell("write refused");
      return ["saved", "unchanged"].includes(outcome) ? undefined : outcome;
    },
    erased: () => tell("erased"),
    lacks: (name) => lacking.has(name),
    load(name) {
      const path = lacking.get(name);
      if (!loading.has(path)) loading.set(path, load(path));
      return loading.get(path);
    },
    answer: (id, head, body, more) => tell("answer", { id, ...JSON.parse(head), body: body.toJs(), more }),
  };
  exchange = await python.start(services, DATA, root, build.static, build.version);
  tell("ready");
}

onmessage = ({ data }) => {
  if (data.do === "start") start(data).catch(stop("cannot"));
  if (data.do === "go on") goOnUnstored();
  try {
    if (data.do === "hang up") exchange.hang_up(data.id);
    if (data.do === "ask") exchange.ask(data.id, JSON.stringify(data.head), data.body);
  } catch (error) {
    stop("crashed")(error);
  }
};

// After a fatal error, such as running out of memory, Python answers no more requests.
const died = (error) => error?.pyodide_fatal_error && stop("crashed")(error);
addEventListener("error", (event) => died(event.error));
addEventListener("unhandledrejection", (event) => died(event.reason));
