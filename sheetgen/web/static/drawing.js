// Drawing an answer into the page, and the notice above it. The server draws every page and knows
// the rules. These scripts share one global scope, and none of them needs a secure origin.
"use strict";

const SETTLE = 600; // ms in which new main buttons ignore taps that were meant for the old ones
const TO_READ = 3000; // ms for which a notice stays, even if it is no longer true

const $ = (selector) => document.querySelector(selector);
const page = $("#page");
const words = document.body.dataset;
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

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

const step = () => $("#dock")?.dataset.step;
const scene = () => ["#dice", "#ranking", "#rows", "#alone"].filter($).join();

function draw(html) {
  const fresh = parse(html);
  const before = { step: step(), scene: scene(), say: page.dataset.say, focus: document.activeElement };
  morph(page, fresh.getElementById("page"));
  document.title = fresh.title;
  const newStep = step() && step() !== before.step;
  if (newStep) holdBack();
  showButtons();
  if (page.dataset.say !== before.say) $("#said").textContent = page.dataset.say;
  if (page.dataset.say !== before.say || $("#notice").matches(".lost")) letNoticeGo();
  // The focus goes to no button, or a key that is pressed once too often would press that.
  if (!before.focus.isConnected) ($("#dock[tabindex]") || $("#main")).focus({ preventScroll: true });
  const diceHidden = $("#dice")?.getBoundingClientRect().top < 0 && $("#move, #throwing, #hand-on");
  if (scene() !== before.scene || (newStep && diceHidden)) scrollTo(0, 0);
}

let settled = 0;
const holdBack = () => (settled = performance.now() + SETTLE);

// Write needs chosen cells and Strike needs none, so that it is plain which of the two will happen.
function showButtons() {
  const left = settled - performance.now();
  for (const button of document.querySelectorAll("#dock button, #dock .button, #move button, #aids button")) {
    if (left > 0) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
  if (left > 0) setTimeout(showButtons, left);
  const chosen = Boolean($(".offer :checked"));
  if ($("#strike")) $("#strike").disabled = chosen;
  if ($("#write")) $("#write").disabled = !chosen;
}

// Bring the cursor or the hint into view, above the main buttons.
function reveal() {
  $("[data-focus]")?.focus();
  const shown = $("[data-show]");
  if (!shown) return;
  shown.style.scrollMargin = `48px 0 ${($("#dock")?.offsetHeight || 0) + (shown.id === "hint" ? 4 : 16)}px`;
  shown.scrollIntoView({ block: "nearest" });
}

let noticed = 0;
let going;

// The notice lies above the main buttons. `content` is text, or a refusal with its buttons.
function notify(content, kind = "") {
  const notice = $("#notice");
  clearTimeout(going);
  if (notice.textContent !== content) noticed = performance.now();
  if (!content) notice.replaceChildren();
  else if (notice.textContent !== content) notice.replaceChildren(content);
  notice.className = kind;
  const dock = $("#dock")?.getBoundingClientRect();
  notice.style.bottom = dock?.width > innerWidth / 3 ? `${innerHeight - dock.top + 8}px` : "";
  // A question about the marked cell must not hide it.
  const [cell, box] = [$(".cell[aria-current]"), notice].map((part) => part?.getBoundingClientRect());
  if (cell && $("#notice button") && cell.bottom > box.top && cell.top > box.height + 8) {
    notice.style.bottom = `${innerHeight - cell.top + 8}px`;
  }
}

function letNoticeGo() {
  if ($("#notice").matches(".busy, :empty")) return;
  clearTimeout(going);
  going = setTimeout(notify, noticed + TO_READ - performance.now(), "");
}
