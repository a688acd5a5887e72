// What moves: the tumble of a throw, and the cheer for a hit, a full row and the end of a game.
// Each new page is compared with the one before, so nothing moves unless something has happened.
"use strict";

const TUMBLE = 580; // ms until the last die lies still
const STAGGER = 100; // ms by which a die may be earlier
const BOUNCES = [0.34, 0.72, 1]; // when a die meets the table, as parts of its flight
const CONFETTI = ["#fbce01", "#e5383b", "#43b074", "#3a6cf4", "#ffffff", "#ff8fc7"];

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const between = (low, high) => low + Math.random() * (high - low);
const eitherWay = () => (Math.random() < 0.5 ? -1 : 1);
const allOf = (selector, parent = document) => [...parent.querySelectorAll(selector)];

function part(tag, className, style = "") {
  return Object.assign(document.createElement(tag), { className, style });
}

// Show `thing` above the page for as long as it moves.
function fly(thing, frames, timing) {
  const air = $("#air") ?? document.body.appendChild(Object.assign(part("div", ""), { id: "air", inert: true }));
  air.append(thing);
  const flight = thing.animate(frames, { fill: "both", ...timing });
  return flight.finished.then(() => thing.remove());
}

// A cube with the die's face in front. Opposite faces add up to 7.
function cubeOf(solid) {
  const front = Number(solid.querySelector("use").getAttribute("href").at(-1));
  const [top, side] = [1, 2, 3].filter((face) => face !== front && face !== 7 - front);
  const cube = part("div", "cube", solid.style.cssText);
  for (const [face, axis] of [[front, "0, 0, 1, 0deg"], [top, "1, 0, 0, 90deg"], [side, "0, 1, 0, 90deg"]]) {
    cube.append(part("i", "", `transform: rotate3d(${axis})`));
    for (const [pips, flip] of [[face, 0], [7 - face, 180]]) {
      const copy = cube.appendChild(solid.cloneNode(true));
      copy.querySelector("use").setAttribute("href", `#face${pips}`);
      copy.style.transform = `rotate3d(${axis}) rotateY(${flip}deg) translateZ(.5em)`;
    }
  }
  return cube;
}

// The die comes from the player's side, overshoots, bounces twice and lands in its place.
function tumble({ solid, box, size }, tray, duration) {
  const [x, y] = [box.left + (box.width - size) / 2, box.top + (box.height - size) / 2];
  const flight = part("div", "flight", `left: ${x}px; top: ${y}px; --size: ${size}px`);
  const cube = flight.appendChild(cubeOf(solid));
  const fromX = 0.55 * (tray.left + tray.width / 2 - x - size / 2);
  const fromY = 0.6 * (tray.bottom - y) + between(0.4, 1.2) * size;
  const [offX, offY] = [between(-0.35, 0.35) * size, between(-0.5, -0.25) * size];
  const at = (offset, dx, dy, scale, easing) => ({ offset, easing, transform: `translate(${dx}px, ${dy}px) scale(${scale})` });
  const tilt = parseFloat(solid.style.getPropertyValue("--tilt"));
  const turned = (z, ax, ay) => `translateZ(-.5em) rotateZ(${tilt + z}deg) rotateX(${ax}deg) rotateY(${ay}deg)`;
  const start = turned(between(-70, 70), -between(480, 640), eitherWay() * between(200, 380));
  cube.animate({ transform: [start, turned(0, 0, 0)] }, { duration, fill: "both", easing: "cubic-bezier(.3, .45, .6, 1)" });
  const path = [
    at(0, fromX, fromY, 1.25, "ease-out"),
    at(BOUNCES[0], offX, offY, 0.92, "ease-out"),
    at(0.53, 0.7 * offX, 0.9 * offY, 1.12, "ease-in"),
    at(BOUNCES[1], 0.2 * offX, 0.1 * size, 0.95, "ease-out"),
    at(0.86, 0.1 * offX, -0.06 * size, 1.04, "ease-in"),
    at(BOUNCES[2], 0, 0, 1, "linear"),
  ];
  return fly(flight, path, { duration, endDelay: TUMBLE - duration });
}

let tumbles = 0; // throws that are in the air

function countTumbles(change) {
  tumbles += change;
  document.documentElement.classList.toggle("rolling", tumbles > 0);
}

// The page answers first, with the thrown dice hidden. They fly in one frame later.
async function showThrow(own) {
  const durations = allOf("#dice .thrown").map(() => TUMBLE - between(0, STAGGER));
  const knocks = [0, 35, 80, ...durations.flatMap((ms) => BOUNCES.map((share) => share * ms))];
  const heard = own || $("[data-loud]");
  if (calm.matches) return heard && rattle(knocks);
  countTumbles(1);
  try {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (heard) rattle(knocks);
    if (own) vibrate([15, 140, 25, 160, 20, 110, 35]);
    // Everything is measured first. Measuring between changes would lay the page out for each die.
    const tray = $("#tray")?.getBoundingClientRect();
    const dice = allOf("#dice .thrown .solid").map((solid) => ({ solid, box: solid.getBoundingClientRect(), size: solid.offsetWidth }));
    await Promise.all(dice.map((die, at) => tumble(die, tray, durations[at] ?? TUMBLE)));
  } finally {
    countTumbles(-1);
  }
}

function sparkle(element, count) {
  const { left, top, width, height } = element.getBoundingClientRect();
  for (let at = 0; at < count; at += 1) {
    const place = `left: ${left + width / 2}px; top: ${top + height / 2}px; font-size: ${between(12, 22)}px`;
    const out = (far, scale) => `rotate(${(at + 0.3) / count}turn) translateY(${far}px) scale(${scale})`;
    const far = between(40, 75);
    fly(part("i", "spark", place), { transform: [out(8, 0.4), out(0.85 * far, 1.1), out(far, 0)] }, { duration: 800, easing: "ease-out" });
  }
}

function pop(element, delay = 0) {
  element.animate({ transform: ["none", "translateY(-8px) scale(1.2)", "none"] }, { duration: 380, delay, easing: "ease-out" });
}

function cheerMove(badge, kind) {
  const row = badge.closest(".current");
  pop(badge);
  if (!row) return sparkle(badge, 6);
  for (const hit of allOf(".fresh .hit", row)) sparkle(hit, 7);
  if (kind === "row") allOf(".cell", row).forEach((cell, at) => pop(cell, 70 * at));
}

function cheerEnd(winners) {
  for (const step of allOf(".step", winners)) {
    const delay = step.matches(".step1") ? 500 : step.matches(".step2") ? 250 : 0;
    step.animate({ transform: ["translateY(110%)", "none"] }, { duration: 450, delay, fill: "backwards", easing: "ease-out" });
  }
  for (let at = 0; at < 90; at += 1) {
    const look = `left: ${between(0, 100)}%; background: ${CONFETTI[at % CONFETTI.length]}; font-size: ${between(1.8, 3.2)}vmin`;
    const fallen = `translate(${between(-12, 12)}vw, 108vh) rotate3d(1, ${between(-1, 1)}, .6, ${between(2, 5)}turn)`;
    const timing = { duration: between(1600, 2600), delay: between(200, 1300), easing: "cubic-bezier(.3, .2, .8, .8)" };
    fly(part("i", "confetti", look), { transform: ["translate(0, 0) rotate3d(1, 0, .6, 0turn)", fallen] }, timing);
  }
}

function cheer(element) {
  const [kind] = element.dataset.cheer.split(" ");
  if (element.matches("#page:not(.screen) #progress *")) return; // a phone cheers for its own sheet
  if ($("[data-loud]")) tune(kind);
  if (calm.matches) return;
  if (kind === "end") cheerEnd(element);
  else cheerMove(element, kind);
}

// `thrown` counts every die that has been thrown at the table.
const pageFacts = () => ({ ...page.dataset, seat: $(".current")?.dataset.seat });
let lastFacts = {};
let ownThrowAfter; // the count at which this device asked for a throw
const cheered = new Set();

function notePage() {
  const [before, now] = [lastFacts, (lastFacts = pageFacts())];
  const happened = now.events === before.events && now.revision !== before.revision;
  showSoundSwitch();
  if (happened && Number(now.thrown) > Number(before.thrown) && $("#tray[data-spoken]")) {
    $("#said").textContent = `${$("#tray").dataset.spoken} ${now.say}`;
    showThrow(ownThrowAfter === before.thrown);
  } else if (before.seat && now.seat !== before.seat && !calm.matches) {
    $(".current")?.animate({ transform: ["translateX(-40%)", "none"] }, { duration: 220, easing: "ease-out" });
  }
  for (const element of allOf("[data-cheer]")) {
    const name = `${now.events} ${element.dataset.cheer}`;
    if (happened && !cheered.has(name)) cheer(element);
    cheered.add(name);
  }
}

addEventListener("drawn", notePage);
addEventListener("pageshow", () => {
  lastFacts = {};
  notePage();
});
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.matches("[value=throw], [value=reroll]") && !submitter.matches("[aria-disabled]")) ownThrowAfter = page.dataset.thrown;
});
