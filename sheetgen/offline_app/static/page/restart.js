// Safari can lose its connection to IndexedDB while the app is in the background. Every write then
// fails until the page is reloaded, and an app on the home screen has no button for that. So the
// app reloads itself, once. The address brings it back to the same page.

const RESTART = `${siteKey} restart`; // in sessionStorage: "begun", then "over"

onNews("write refused", () =>
  allowed(() => {
    if (sessionStorage.getItem(RESTART)) return; // a reload did not help, and the refusal is shown
    sessionStorage.setItem(RESTART, "begun");
    worker.terminate();
    location.reload();
  }),
);

ready.then(async () => {
  if (allowed(() => sessionStorage.getItem(RESTART)) !== "begun") return;
  sessionStorage.setItem(RESTART, "over");
  await Promise.all([parsed, visiting]);
  notify(wording("restarted"));
});

// After a write that worked, or another spell in the background, a failure is a new one.
const allowRestart = () => allowed(() => sessionStorage.removeItem(RESTART));
onNews("saved", allowRestart);
document.addEventListener("visibilitychange", () => document.hidden || allowRestart());
