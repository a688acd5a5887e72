// The print form's picture. While one is being drawn, only the latest wish is kept.

const $ = (selector) => document.querySelector(selector);
const words = document.body.dataset;
const order = $("[data-preview]");
let drawing = false;
let wished = false;
let typing;

async function preview() {
  wished = true;
  if (drawing) return;
  drawing = true;
  const [picture, caption] = [$("#preview"), $("#caption")];
  picture.className = "stale";
  while (wished) {
    wished = false;
    let refusal = "";
    try {
      const response = await fetch(order.dataset.preview, { method: "POST", body: new FormData(order) });
      if (response.ok) {
        URL.revokeObjectURL(picture.src);
        picture.src = URL.createObjectURL(await response.blob());
        caption.textContent = decodeURIComponent(response.headers.get("x-caption"));
      } else refusal = await response.text();
    } catch {
      caption.textContent = words.unsent;
    }
    if (refusal) caption.textContent = refusal;
    caption.className = refusal ? "note bad" : "status";
    $("#download").disabled = Boolean(refusal);
    picture.className = refusal || wished ? "stale" : "";
  }
  drawing = false;
}

order.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(preview, 250);
});
