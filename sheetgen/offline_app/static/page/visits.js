// Links and forms. The document stays, since the worker would end with it, and each page is drawn
// into it. The scripts of the start page run once, and hear "pageshow" for every new page.
// `notify` comes from the served drawing.js.

const MOST_BYTES = 100e6; // of a form's files

const standing = new Set(); // the start page's scripts and styles
const assetsOf = (page) => [...page.querySelectorAll("script[src], link[rel=stylesheet]")];
const addressOf = (asset) => asset.getAttribute("src") ?? asset.getAttribute("href");
let borrowed = []; // the scripts and styles that only the present page needs

function copyOf(asset) {
  const copy = document.createElement(asset.localName);
  for (const { name, value } of asset.attributes) copy.setAttribute(name, value);
  if (copy.type === "module") copy.src += `?${visits}`; // or it would not run a second time
  return copy;
}

function takeAttributes(element, model) {
  for (const name of element.getAttributeNames()) element.removeAttribute(name);
  for (const { name, value } of model.attributes) element.setAttribute(name, value);
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function replacePage(fresh) {
  const [page, model] = [document, fresh].map((each) => each.getElementById("page"));
  document.documentElement.lang = fresh.documentElement.lang;
  document.title = fresh.title;
  takeAttributes(document.body, fresh.body);
  takeAttributes(page, model);
  page.replaceChildren(...model.childNodes);
}

let latest = 0; // numbers the visits that were asked for; only the last is shown

async function show(answer, move, wish) {
  const fresh = parse(textOf(answer));
  const own = assetsOf(fresh).filter((asset) => !standing.has(addressOf(asset)));
  const styles = own.filter((asset) => asset.localName === "link").map(copyOf);
  document.head.append(...styles);
  await Promise.all(styles.map((style) => new Promise((resolve) => (style.onload = style.onerror = resolve))));
  if (wish !== latest) return styles.forEach((style) => style.remove());
  visits += 1;
  recordVisit(answer.url, "inside" in fresh.getElementById("page").dataset, move);
  replacePage(fresh);
  borrowed.forEach((asset) => asset.remove());
  const scripts = own.filter((asset) => asset.localName === "script").map(copyOf);
  document.head.append(...scripts);
  borrowed = [...styles, ...scripts];
  states.remove("app-blank");
  notify("");
  document.getElementById("said").replaceChildren();
  scrollTo(0, 0);
  (document.querySelector("[autofocus]") ?? document.getElementById("main")).focus({ preventScroll: true });
  document.getElementById(answer.url.slice(withoutAnchor(answer.url).length + 1))?.scrollIntoView();
  dispatchEvent(new Event("pageshow"));
}

const visit = (...wish) => (visiting = fulfil(...wish));

// A tap made before Python is up waits here, and its control is marked. back.js explains `move`.
async function fulfil(url, { options = { headers: { accept: "text/html" } }, move = "onward", control } = {}) {
  const wish = ++latest;
  document.querySelector(".app-kept")?.classList.remove("app-kept");
  control?.classList.add("app-kept");
  if (control && !running) states.add("app-tapped");
  const request = await packed(options).catch(() => null);
  if (!request) {
    control?.classList.remove("app-kept");
    return notify(wording("changed")); // a browser reads no file that has changed since it was chosen
  }
  await Promise.all([ready, parsed]);
  if (wish !== latest) return;
  const answer = await answerTo(url, request);
  control?.classList.remove("app-kept");
  if (answer.isPage) await show(answer, move, wish);
  else notify(textOf(answer)); // a refusal; the form stays as it was filled in
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const anchor = /^#[^/?]/.test(link.getAttribute("href")) && link.getAttribute("href");
  if (!anchor && !ours(link.href)) return;
  event.preventDefault();
  if (anchor) document.getElementById(anchor.slice(1))?.scrollIntoView();
  else visit(link.href, { control: link, move: document.querySelector("main #refusal") ? "instead" : "onward" });
});

addEventListener("submit", (event) => {
  const { target: form, submitter: control } = event;
  if (event.defaultPrevented || form.method === "dialog") return;
  event.preventDefault();
  const setting = (name) => control?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const url = absolute(setting("action") ?? location.href);
  const values = new FormData(form);
  if (control?.name) values.append(control.name, control.value);
  if (!running && url === `${origin}/language`) {
    keepCookie("lang", values.get("language"));
    return showStartPage();
  }
  if (setting("method")?.toLowerCase() !== "post") {
    return visit(`${withoutAnchor(url).split("?")[0]}?${new URLSearchParams(values)}`, { control });
  }
  if ([...values.values()].some((value) => value.size > MOST_BYTES)) return notify(wording("tooLarge"));
  if (control?.matches(".app-kept") || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const body = setting("enctype") === "multipart/form-data" ? values : new URLSearchParams(values);
  visit(url, { options: { method: "POST", body }, control, move: "instead" });
});

// A refused file's notice may lie over the button that sends the next one.
addEventListener("change", ({ target }) => target.type === "file" && notify(""));

// index.html calls this when it has been read. Until then its start page may be the wrong one.
states.add("app-blank");
window.openApp = () => {
  assetsOf(document).forEach((asset) => standing.add(addressOf(asset)));
  takeUpTrail();
  showStartPage();
  if (location.href === startPage) states.remove("app-blank");
  else visit(location.href, { move: "again" });
};
