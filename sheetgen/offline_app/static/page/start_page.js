// The start page is shown before Python is up. It is the one that Python drew last, so that nothing
// moves under a finger when Python draws it again. Without one, it is that of a device with no games.

const REMEMBERED = `${siteKey} start page`; // in localStorage
const QUIET = 50; // ms without a request before Python draws it, so that no tap waits for that

function showStartPage() {
  const remembered = parse(allowed(() => localStorage.getItem(REMEMBERED)) ?? "");
  if (remembered.documentElement.lang === language()) replacePage(remembered);
  else if (document.documentElement.lang !== language()) replacePage(parse(build.pages[language()]));
}

const forgetStartPage = () => allowed(() => localStorage.removeItem(REMEMBERED));

let remembering;

function rememberStartPageSoon() {
  clearTimeout(remembering);
  const timer = (remembering = setTimeout(() => {
    if (underWay) return rememberStartPageSoon();
    ask(startPage, {}, (answer) => {
      if (timer !== remembering || states.contains("app-unstored")) return;
      forgetStartPage();
      if (answer.status === 200) allowed(() => localStorage.setItem(REMEMBERED, textOf(answer)));
    });
  }, QUIET));
}

ready.then(rememberStartPageSoon);
onNews("saved", rememberStartPageSoon);

// After an erase the names must be gone from here too, and from the print form that print.js keeps.
onNews("erased", () => {
  forgetStartPage();
  allowed(() => sessionStorage.removeItem("print form"));
});
