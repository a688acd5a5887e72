// Every file is fetched first and then handed over as a blob. A browser's own download would hide
// the reason for a refusal, and in the app it would go past the service worker.
"use strict";

const BLOB_LIFE = 600000; // ms for which the browser may take to save a file
const downloading = new Set(); // the controls whose file is on its way

async function downloadFile(control, url, options) {
  if (downloading.has(control)) return;
  downloading.add(control);
  notify(words.making, "busy");
  try {
    const response = await fetch(url, options);
    if (!response.ok) return notify(control.dataset.failed ?? (await response.text()));
    const blob = await response.blob();
    handOver(new File([blob], fileName(response), { type: blob.type.split(";")[0] }));
  } catch {
    notify(control.dataset.failed ?? words.unsent);
  } finally {
    downloading.delete(control);
  }
}

function fileName({ headers, url }) {
  const disposition = headers.get("content-disposition") ?? "";
  const encoded = disposition.match(/filename\*=utf-8''([^;]+)/i)?.[1];
  if (encoded) return decodeURIComponent(encoded);
  return disposition.match(/filename="(.*?)"/)?.[1] ?? url.split("?")[0].split("/").pop();
}

function handOver(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), BLOB_LIFE);
  if (navigator.canShare?.({ files: [file] })) offerToShare(file);
  // Chrome blocks a download over plain HTTP until the user allows it, and does not tell the page.
  else notify(isSecureContext ? "" : `${file.name}\n${words.keepFile}`, "file");
}

// An app on an iPhone's home screen may have no other way to save a file.
function offerToShare(file) {
  const button = Object.assign(document.createElement("button"), { textContent: words.share });
  button.onclick = () =>
    navigator.share({ files: [file] }).then(
      () => notify(""),
      // Chrome's canShare accepts kinds of file that its share then refuses.
      (error) => error.name === "NotAllowedError" && notify(words.unshared, "file"),
    );
  const offer = document.createElement("div");
  offer.append(file.name, button);
  notify(offer, "file");
}

// These listen in the capture phase, so that the other scripts see the event as handled.

addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("a[download]");
    if (!link) return;
    event.preventDefault();
    downloadFile(link, link.href);
  },
  true,
);

addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter: button } = event;
    if (!button?.matches("[data-download]")) return;
    event.preventDefault();
    const body = new FormData(form);
    if (button.name) body.append(button.name, button.value);
    downloadFile(button, form.action, { method: "POST", body });
  },
  true,
);
