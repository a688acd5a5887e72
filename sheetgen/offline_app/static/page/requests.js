// What the pages would ask of a server goes to the worker: `fetch` and `EventSource` are replaced.
// An address of ours is the site's own, with the served path after a #.

const origin = location.origin + root;
const ours = (url) => url === origin || url.startsWith(`${origin}/`) || url.startsWith(`${origin}?`);
const absolute = (url) => new URL(url, location.href).href;
const withoutAnchor = (url) => origin + url.slice(origin.length).split("#")[0];
const pathOf = (url) => url.slice(origin.length).split(/[?#]/)[0];
const startPage = `${origin}/home`;

const awaited = new Map(); // the callback of each open request, by its id
let lastId = 0;
onNews("answer", (answer) => {
  awaited.get(answer.id)?.(answer);
  if (!answer.more) awaited.delete(answer.id);
});

// Send a request to the worker. `take` gets each piece of the answer. Returns a function that cancels it.
function ask(url, { method = "GET", headers = {}, body = new ArrayBuffer(0), after = ready }, take) {
  const id = ++lastId;
  const [, path, query] = withoutAnchor(url).slice(origin.length).match(/([^?]*)\??(.*)/);
  const cookie = Object.entries(cookies).map((pair) => pair.join("=")).join("; ");
  const head = { method, path: root + path, query, headers: { ...headers, cookie, "accept-language": language() } };
  awaited.set(id, take);
  after.then(() => awaited.has(id) && worker.postMessage({ do: "ask", id, head, body }, [body]));
  return () => awaited.delete(id) && running && worker.postMessage({ do: "hang up", id });
}

let underWay = 0;

// The whole answer, after all redirects, with the address that it came from.
async function answerTo(url, request = {}) {
  states.toggle("app-busy", ++underWay > 0);
  const answer = await new Promise((resolve) => ask(url, request, resolve));
  states.toggle("app-busy", --underWay > 0);
  const { location: next, "set-cookie": cookie, "x-playing-until": until } = answer.headers;
  if (cookie) keepCookie(...cookie.split(";")[0].split("="));
  if (cookie) rememberStartPageSoon(); // in the new language
  if (request.method === "POST") askToPersist();
  holdUpdatesUntil(Number(until));
  if (next) return answerTo(absolute(next), { headers: { accept: request.headers?.accept ?? "*/*" } });
  return { ...answer, url, isPage: answer.headers["content-type"]?.startsWith("text/html") };
}

const textOf = (answer) => new TextDecoder().decode(answer.body);

async function packed(options) {
  const request = new Request(base, options);
  return { method: request.method, headers: Object.fromEntries(request.headers), body: await request.arrayBuffer() };
}

let visits = 0; // counts whole pages shown
let visiting; // a promise that resolves when the latest page has been shown
const fetchPlainly = fetch.bind(window);

// The worker answers sooner or later, so a caller's time limit is not heeded.
window.fetch = async (url, options) => {
  if (!ours(absolute(url))) return fetchPlainly(url, options);
  let visit = visits;
  let answer = await answerTo(absolute(url), await packed(options));
  // Leaving a page would have ended its requests. The late answer must not bring that page back.
  while (answer.isPage && visit !== visits) {
    visit = visits;
    answer = await answerTo(withoutAnchor(location.href));
  }
  const response = new Response(answer.body.length ? answer.body : null, answer);
  return Object.defineProperties(response, { url: { value: answer.url }, text: { value: async () => textOf(answer) } });
};

// As much of it as asking.js uses.
window.EventSource = class {
  constructor(url) {
    const after = ready.then(() => visiting); // a page that is about to go need not catch up
    this.close = ask(absolute(url), { after }, (answer) => {
      if (answer.more) this.onmessage({ data: textOf(answer).match(/^data: (.*)/m)?.[1] });
      else this.onerror();
    });
  }
};
