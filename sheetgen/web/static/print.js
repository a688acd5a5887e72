// The print form: its names, its class list and its picture. The server does all the reading.
// One block, since the app runs this anew whenever the form is shown.
"use strict";
{
  const PAUSE = 250; // ms after a key before the form is checked
  const KEPT = "print form"; // in sessionStorage, for the way back and for a change of language

  const form = $("#order");
  const { names: box, class_list: chooser, listed, listed_tables: tables, own } = form.elements;
  const [count, fault, reading] = [$("#name-count"), $("#name-fault"), $("#reading")];
  const [picture, caption, notes] = [$("#preview"), $("#caption"), $("#notes")];
  const [download, seat, save] = [$("#download"), $("#seat"), $("#save")];
  const [marks, marksChosen] = [$("#marks"), $("#marks-chosen")];
  let classList; // a copy of the file stays here, and only the box is printed

  // A browser refuses to read or send a chosen file that has changed on disk since.
  async function copyOf(input) {
    const [file] = input.files;
    try {
      return new File([await file.arrayBuffer()], file.name);
    } catch {
      input.value = ""; // or choosing the same file again would go unnoticed
      throw new Error(form.dataset.changed.replace("{file}", () => file.name), { cause: "refused" });
    }
  }

  const chosenFiles = () => [form.elements.layout_file, form.elements.manifest].filter((input) => input.value);

  async function ask(address, body) {
    const response = await fetch(address, { method: "POST", body }).catch(() => null);
    if (!response) throw new Error(form.dataset.unsent);
    if (!response.ok) throw new Error(await response.text(), { cause: "refused" });
    return response;
  }

  // The names. Requests about them run one after another, since each may rewrite the box.

  let queue = Promise.resolve();
  const inTurn = (task) => (queue = queue.then(task).catch((error) => (fault.textContent = error.message)));

  // Not called after a left-out line is added, since the other lines' buttons would move.
  const fitBox = () => (box.rows = Math.min(Math.max(box.value.split("\n").length, 2), 10));

  async function understand(...extras) {
    const body = new FormData();
    for (const pair of [["names", box.value], ["listed", listed.value], ["own", own.value], ...extras]) body.append(...pair);
    const html = await (await ask(form.dataset.understand, body)).text();
    const understood = parse(html).querySelector("#understood");
    count.textContent = understood.dataset.count;
    fault.textContent = "";
    return understood;
  }

  async function read(file, columns = []) {
    const before = { open: $("#picker")?.open, left: $(".columns")?.scrollLeft, focus: document.activeElement.dataset.column };
    caption.textContent = form.dataset.reading;
    const understood = await understand(["class_list", file], ...columns.map((at) => ["column", at + 1]));
    classList = file;
    ({ box: box.value, listed: listed.value, tables: tables.value, own: own.value } = understood.dataset);
    reading.replaceChildren(...understood.children);
    $("#group").open = true;
    fitBox();
    if (columns.length) {
      $("#picker").open = before.open;
      $(".columns").scrollLeft = before.left;
      $(`[data-column="${before.focus}"]`)?.focus({ preventScroll: true });
    }
  }

  async function takeIn(button) {
    if (button.disabled) return; // a double tap
    box.value = (await understand(["add", button.dataset.add])).dataset.box;
    listed.value += `\n${button.dataset.add}`;
    button.disabled = true; // it stays in its place, so that no other line slides under the finger
    box.scrollTop = box.scrollHeight;
  }

  function pick(button) {
    const { dataset } = $("#picker");
    const at = Number(button.dataset.column);
    const picked = dataset.picked.split(" ").filter(Boolean).map(Number);
    const columns = picked.includes(at) ? picked.filter((other) => other !== at) : [...picked, at];
    if (columns.length) return read(classList, columns);
    dataset.picked = "";
    button.setAttribute("aria-pressed", "false");
    reading.querySelectorAll(".picked").forEach((cell) => (cell.className = ""));
  }

  // The picture. Changes made while it is being drawn lead to one more drawing, not one each.

  let drawing = false;
  let wished = false;

  function markRefused(refused) {
    caption.className = refused ? "note bad" : "status";
    for (const button of [download, seat, save]) button.disabled = refused;
  }

  async function preview() {
    wished = true;
    if (drawing) return;
    drawing = true;
    picture?.classList.add("stale");
    while (wished) {
      wished = false;
      let refused = false;
      try {
        await Promise.all(chosenFiles().map(copyOf));
        const response = await ask(form.dataset.preview, new FormData(form));
        const said = (header) => decodeURIComponent(response.headers.get(header));
        if (picture) {
          URL.revokeObjectURL(picture.src);
          picture.src = URL.createObjectURL(await response.blob());
        }
        [caption.textContent, notes.textContent] = [said("x-caption"), said("x-notes")];
        if (!marksChosen.value) marks.checked = said("x-marks") === "on";
      } catch (error) {
        [caption.textContent, notes.textContent, refused] = [error.message, "", error.cause === "refused"];
      }
      markRefused(refused);
      picture?.classList.toggle("stale", refused || wished);
    }
    drawing = false;
  }

  // Keeping what was entered in sessionStorage

  const entered = () => [...form.elements].filter((field) => field.name && !["file", "submit"].includes(field.type));
  const keyOf = (field) => `${field.name} ${entered().filter(({ name }) => name === field.name).indexOf(field)}`;

  function keep() {
    const fields = entered().filter((field) => field.name !== "language");
    const values = fields.map((field) => [keyOf(field), [field.value, field.checked]]);
    sessionStorage.setItem(KEPT, JSON.stringify(Object.fromEntries(values)));
  }

  function restore() {
    const kept = JSON.parse(sessionStorage.getItem(KEPT)) || {};
    for (const field of entered()) {
      const [value, checked] = kept[keyOf(field)] || [];
      if (value !== undefined) Object.assign(field, { value, checked });
    }
  }

  // A browser may forbid its storage, and the form works without.
  const ifAllowed = (task) => { try { task(); } catch {} };

  // A picker shows the shade of its colour. Any other shade needs a name of its own.
  function showColour(picker, changedField) {
    const [shade, select, name] = picker.children;
    if (changedField === shade) select.value = "";
    shade.value = select.selectedOptions[0].dataset.shade ?? shade.value;
    name.hidden = select.value !== "";
  }

  function changed() {
    form.querySelectorAll(".picker").forEach((picker) => showColour(picker));
    seat.hidden = !(box.value.trim() || form.elements.tables.value || form.elements.manifest.value);
    for (const button of form.querySelectorAll("[data-remove]")) button.hidden = !form.elements[button.dataset.remove].value;
    ifAllowed(keep);
    preview();
  }

  const recount = () => inTurn(() => understand().catch(() => (count.textContent = ""))); // the caption names a fault

  let typing, counting;
  form.addEventListener("input", ({ target }) => {
    if (target === chooser) return;
    if (target === marks) marksChosen.value = "off"; // a ticked checkbox comes later in the form, and wins
    if (target.closest(".picker")) showColour(target.closest(".picker"), target);
    clearTimeout(typing);
    typing = setTimeout(changed, PAUSE);
    if (target !== box) return;
    fitBox();
    clearTimeout(counting);
    counting = setTimeout(recount, PAUSE);
  });

  chooser.addEventListener("change", () => {
    if (!chooser.value) return;
    inTurn(async () => read(await copyOf(chooser))).then(() => {
      chooser.value = "";
      changed();
    });
  });

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.add) inTurn(() => takeIn(button)).then(changed);
    if (button?.dataset.column) inTurn(() => pick(button)).then(changed);
    if (button?.dataset.remove) {
      form.elements[button.dataset.remove].value = "";
      changed();
    }
  });

  // The chosen files are checked once more before the form is sent.
  for (const button of [download, seat, save]) {
    button.addEventListener("click", async (event) => {
      if (!chosenFiles().length) return;
      event.preventDefault();
      try {
        await Promise.all(chosenFiles().map(copyOf));
        form.requestSubmit(button);
      } catch (error) {
        caption.textContent = error.message;
        markRefused(true);
      }
    });
  }

  form.addEventListener("formdata", ({ formData }) => marksChosen.value || formData.delete("marks"));

  form.addEventListener("reset", () => {
    listed.value = tables.value = own.value = marksChosen.value = count.textContent = fault.textContent = "";
    reading.replaceChildren();
    box.rows = 2;
    setTimeout(changed);
  });

  ifAllowed(restore);
  for (const part of form.querySelectorAll("details")) {
    part.open ||= [...part.querySelectorAll("input:not([type]), [type=number]")].some((field) => field.value);
    part.open ||= Boolean(part.querySelector(".picker option:checked:not([selected])"));
  }
  fitBox();
  if (box.value) recount();
  changed();
}
