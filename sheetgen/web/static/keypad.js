// The keypad's queue. Keys and taps on cells are sent one by one, in the order in which they were
// made, and each key goes into the cell that is marked when its turn comes. Until a key is saved,
// its cell shows it in a dashed frame. A refused key stops the queue until somebody settles it.
"use strict";

const isValue = (key) => /^[1-6x.]$/.test(key);
const SIGNS = { x: "✕", ".": "–" };

let waiting = []; // { key } or { cell }; the first is being sent, or was refused
let trouble = null; // "lost" while no answer comes, "refused", or "retype" after that button
let refusal = { text: "", canCount: false };
let sheet; // the sheet that the waiting keys are meant for
let sending = false;

const isStopped = () => trouble === "refused" || trouble === "retype";
const sheetCells = () => [...document.querySelectorAll("#rows .cell")];

function press(entry) {
  if (isStopped() && entry.key === "Backspace") {
    waiting.pop();
    if (!waiting.length) trouble = null;
  } else if (isStopped() && "cell" in entry) {
    retype();
    if (!trouble) waiting.push(entry);
  } else if (trouble === "retype" && isValue(entry.key)) {
    [waiting[0], trouble] = [entry, null];
  } else {
    waiting.push(entry);
  }
  goOn();
}

// The next key takes the refused one's place, so that the keys behind it still reach their cells.
function retype() {
  if (waiting.length > 1 && isValue(waiting[0].key)) trouble = "retype";
  else [waiting, trouble] = [waiting.slice(1), null];
}

function settle(choice) {
  if (choice === "retype") retype();
  if (choice === "anyway") [waiting[0].anyway, trouble] = [true, null];
  if (choice === "discard") [waiting, trouble] = [[], null];
  goOn();
}

function goOn() {
  showKeys();
  reveal();
  if (sending || isStopped() || !waiting.length) return;
  sending = true;
  inTurn(async () => {
    try {
      while (waiting.length && !isStopped()) await sendFirstKey();
    } finally {
      sending = false;
    }
  });
}

// A key names its cell, so it does no harm to send it until it is answered.
async function sendFirstKey() {
  const [url, options] = requestFor(waiting[0]);
  let outcome = "drawn";
  while (url && (outcome = await request(url, options, { refused: noteRefusal })) === "lost") {
    trouble = "lost";
    notify("");
    showKeys();
    reveal();
    await pause(AGAIN);
  }
  trouble = outcome === "refused" ? "refused" : null;
  if (outcome === "drawn") waiting.shift();
  else failures += 1;
  if (outcome === "left") waiting = [];
  showKeys();
  reveal();
}

// The address and the options for a key. There is no address if the key does nothing on this page.
function requestFor({ key, cell, anyway }) {
  const control = key ? keyed(key) : sheetCells()[cell];
  if (!control?.form) return [control?.href];
  if (key !== "Enter" && (!control.form.elements.row || control.matches("[aria-disabled]"))) return [];
  const [url, options] = posting(control.form, control);
  if (anyway) options.body.append("anyway", 1);
  return [url, options];
}

function noteRefusal(content) {
  const lines = content.querySelectorAll ? [...content.querySelectorAll("p")].map((p) => p.textContent) : [content];
  refusal = { text: lines.join(" "), canCount: Boolean(content.querySelector?.("[name=anyway]")) };
}

// Where the waiting keys will land, and where the mark will then be. The server has the last word.
function foresee({ mark: marked, end: typedUpTo, correcting }) {
  let [mark, end] = [marked ? Number(marked) : null, Number(typedUpTo)];
  const unsaved = new Map();
  for (const { key, cell } of waiting) {
    if (cell !== undefined) mark = cell;
    else if (key === "ArrowLeft") mark = Math.max((mark ?? end) - 1, 0);
    else if (key === "ArrowRight") mark = mark === null ? end : mark + 1;
    else if (mark !== null && key === "Backspace") {
      if (mark >= end) mark = Math.max(mark - 1, 0);
      if (mark === end - 1) end = mark;
      unsaved.set(mark, " ");
    } else if (mark !== null && isValue(key)) {
      unsaved.set(mark, SIGNS[key] ?? key);
      if (correcting !== undefined || mark < end) mark = null;
      else end = mark += 1;
    }
  }
  return { mark, unsaved };
}

function showKeys() {
  const [pad, panel, cells] = [$("#pad"), $("#trouble"), sheetCells()];
  if (sheet !== pad?.dataset.sheet) [sheet, waiting, trouble] = [pad?.dataset.sheet, [], null];
  if (!pad) return;
  const { mark, unsaved } = foresee(pad.dataset);
  const cursor = cells[isStopped() ? pad.dataset.mark : mark];
  cells.forEach((cell, index) => {
    const entry = cell.querySelector(".entry");
    if (unsaved.has(index)) entry.dataset.unsaved = unsaved.get(index);
    else delete entry.dataset.unsaved;
    if (cell === cursor) cell.setAttribute("aria-current", "true");
    else cell.removeAttribute("aria-current");
    cell.toggleAttribute("data-show", cell === cursor);
    cell.classList.toggle("refused", cell === cursor && isStopped());
  });
  for (const key of pad.querySelectorAll("#keys button")) key.disabled = !cursor;
  $("#erase").disabled = !waiting.length && !$("#erasing").elements.row;
  if (cursor) pad.hidden = false;
  panel.dataset.trouble = trouble ?? "";
  $("#why").textContent = trouble === "refused" ? refusal.text : "";
  $("#anyway").hidden = !refusal.canCount;
  $("#discard").hidden = waiting.length < 2;
}

// These listen in the capture phase, so that table.js sees the event as handled.

addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("#rows a, #pad [data-key], #done [data-key], #go-on, #trouble button");
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (control.matches("[aria-disabled]")) return;
    if (control.closest("#trouble")) settle(control.id);
    else press(control.dataset.key ? { key: control.dataset.key } : { cell: sheetCells().indexOf(control) });
  },
  true,
);

const SAME_AS = { 0: "x", X: "x", "-": "x", Delete: "Backspace" };

addEventListener(
  "keydown",
  (event) => {
    const [key, { target }] = [SAME_AS[event.key] ?? event.key, event];
    if (!$("#pad") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && target.matches("a, button, summary, input") && !target.closest("#pad")) return;
    if (key === "Escape" && trouble === "refused") settle("retype");
    else if (isValue(key) || ["Backspace", "Enter", "ArrowLeft", "ArrowRight"].includes(key)) press({ key });
    else return;
    event.preventDefault();
  },
  true,
);

addEventListener("drawn", showKeys);
addEventListener("pageshow", showKeys);
addEventListener("beforeunload", (event) => trouble === "lost" && event.preventDefault());
