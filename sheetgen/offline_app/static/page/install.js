// Putting the app on the home screen. app.css shows the advice that fits this browser.

let installPrompt;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // the browser's own banner would cover the buttons
  installPrompt = event;
  states.add("app-installable");
});

addEventListener("appinstalled", () => states.add("app-installed"));

addEventListener("click", ({ target }) => {
  if (!target.closest("[data-install]")) return;
  states.remove("app-installable"); // a prompt can be shown only once
  installPrompt.prompt();
});

// Only Apple's browsers have `standalone`, and a Mac has no touch screen.
states.toggle("app-iphone", "standalone" in navigator && navigator.maxTouchPoints > 0);
