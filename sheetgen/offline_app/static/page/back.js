// Back leads towards the start page. The browser's history holds the trail from the start page to
// the present page, with no page twice: to open a page that is on the trail is to go back to it.
// The state of each history entry is the trail up to that entry.

let trail = []; // of { url, place }
let returning = false; // whether the browser is still carrying out our history.go

// The tabs of a table are one place. What lies inside a tab, such as a sheet, is a second.
function placeOf(url, inside) {
  const path = pathOf(url).replace(/^\/?$/, "/home");
  const table = path.match(/^\/tables\/\d+/)?.[0];
  return table ? table + (inside ? " inside" : "") : path;
}

// `move` is "onward", "instead" of the present page, or "again" for an entry that is shown anew.
function recordVisit(url, inside, move) {
  const place = placeOf(url, inside);
  const known = place === "/home" ? 0 : trail.findIndex((entry) => entry.place === place);
  const behind = { onward: trail.length, instead: Math.max(trail.length - 1, 1), again: trail.length - 1 };
  trail = [...trail.slice(0, known >= 0 ? known : behind[move]), { url, place }];
  followTrail();
}

// Make the browser's history equal to the trail. The address is right at once, even while it goes back.
function followTrail() {
  const depth = history.state?.trail?.length ?? 1;
  if (returning || depth > trail.length) {
    history.replaceState(history.state, "", trail.at(-1).url);
    if (!returning) history.go(trail.length - depth);
    returning = true;
    return;
  }
  for (let length = depth; length <= trail.length; length++) {
    const write = length === depth ? "replaceState" : "pushState";
    history[write]({ trail: trail.slice(0, length) }, "", trail[length - 1].url);
  }
}

// Take the trail from the browser. For an address that was typed or linked, Back leads to the start page.
function takeUpTrail() {
  trail = history.state?.trail;
  if (trail) return;
  trail = [{ url: startPage, place: "/home" }];
  const path = location.hash.slice(1);
  recordVisit(path.startsWith("/") ? origin + path : startPage, false, "onward");
}

addEventListener("popstate", (event) => {
  if (returning) {
    event.stopImmediatePropagation(); // the served scripts would drop the answer that they wait for
    returning = false;
    followTrail();
  } else {
    takeUpTrail();
    visit(location.href, { move: "again" });
  }
});

history.scrollRestoration = "manual";

// These replace the served scripts' functions, which expect a new document for each page.
parsed.then(() => {
  window.leaveFor = (url) => visit(url, { move: "instead" });
  window.arriveAt = (url, wasInside) => {
    if (url === withoutAnchor(location.href)) return;
    const inside = "inside" in document.getElementById("page").dataset;
    recordVisit(url, inside, inside && !wasInside ? "onward" : "instead");
  };
});
