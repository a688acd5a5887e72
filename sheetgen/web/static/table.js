// Taps and keys: forms and links are sent without leaving the page.
"use strict";

const keyed = (key) => [...document.querySelectorAll("[data-key]")].find((c) => c.dataset.key === key);

function posting(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  return [form.action, { method: "POST", body }, form];
}

let tapped = null; // older browsers do not name a form's submitter

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-native]")) return;
  event.preventDefault();
  const button = event.submitter || (tapped?.form === form ? tapped : null);
  if (button?.matches("[aria-disabled]")) return;
  if (pending) return;
  const sure = button?.dataset.sure || form.dataset.sure;
  if (sure && !confirm(sure)) return;
  // A name that is typed but not yet added is meant to play too.
  const typed = form.id === "start" ? [$("#name"), $("#names")].filter((field) => field?.value.trim()) : [];
  for (const meant of [...typed.map((field) => posting(field.form)), posting(form, button)]) send(() => meant);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  tapped = target.closest("button");
  keepAwake(); // Safari gives the lock only after a tap
  if (event.detail) target.closest("[data-key], .cell")?.blur(); // or Enter would press it again
  if (target.closest("#notice") && !tapped) notify("");
  if (!target.closest("#languages")) $("#languages").open = false;
  const link = target.closest("a[data-swap], a[data-up], a[aria-disabled]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const url = link.href;
  if (link.matches("[aria-disabled]")) return;
  if (link.matches("[data-up]")) leaveFor(url);
  else send(() => [url]).then(() => link.matches("[data-top]") && !$("[data-show]") && scrollTo(0, 0));
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "Escape" && !$("#notice").matches(":empty")) return notify("");
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented) return;
  if (key === "Enter" && target.matches("[data-names]") && !event.shiftKey && !target.value.includes("\n")) {
    event.preventDefault();
    return target.form.querySelector("button").click();
  }
  if (target.matches("input:not([type=file]), textarea, select")) return;
  if (key === "Enter" && target.matches("a, button, summary, input")) return;
  if (!keyed(key)) return;
  event.preventDefault();
  if (!event.repeat) keyed(key).click();
});

document.addEventListener("change", ({ target }) => {
  showButtons();
  if (target.form?.matches("[data-auto]")) {
    const meant = posting(target.form);
    send(() => meant);
  }
  if (target.dataset.upload && target.files.length) upload(target);
});

async function upload(input) {
  const [photo] = input.files;
  const { upload: url, sure, most, tooLarge } = input.dataset;
  if (photo.size > most) notify(tooLarge);
  else if (!sure || confirm(sure)) await send(() => [url, { method: "POST", body: photo }], input.parentNode.dataset);
  input.value = "";
  if (!$("#notice").matches(":empty")) scrollTo(0, 0); // the button is at the top, clear of the notice
}
