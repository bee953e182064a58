// The page holds every step already. This shows the parts that cover the current one.
import { all, isShortcut } from "./shared.js";

const PACE = 800; // milliseconds a step, when playing
const replayer = document.querySelector(".replayer");
const slider = replayer.querySelector("[type=range]");
const playButton = replayer.querySelector("[data-move=play]");
const source = replayer.querySelector(".source");
const odds = replayer.querySelector("[data-odds]");
const rows = all("[data-steps]", source);
const last = Number(slider.max);
const starts = (selector) => all(selector, replayer).map((part) => Number(part.dataset.first));
const streets = starts(".tabs [data-first]");
const findings = starts(".alerts [data-first]");

let step = Number(slider.value);
let timer = null;
let addressTimer = null;

function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  showParts(replayer);
  replayer.classList.toggle("ended", step === last);
  for (const row of rows) mark(row, row.dataset.steps.split(" ").includes(String(step)));
  slider.value = step;
  replayer.querySelector("output span").textContent = step;
  followSource();
  // Browsers limit how often the address may change, and a held key would pass that limit.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", linkToStep()), 150);
}

function showParts(within) {
  for (const part of all("[data-first]", within)) {
    const covers = Number(part.dataset.first) <= step && step <= Number(part.dataset.last);
    if (part.matches("a")) mark(part, covers);
    else part.hidden = !covers;
  }
}

async function fetchOdds() {
  odds.textContent = "Working out the equities…";
  const response = await fetch(odds.dataset.odds).catch(() => null);
  if (response?.ok) odds.innerHTML = await response.text();
  else odds.textContent = "The equities could not be fetched. Reload the page to try again.";
  odds.classList.toggle("ready", Boolean(response?.ok));
  showParts(odds);
  followSource();
}

/** By now site.js has told the server. */
function switched({ target: { name } }) {
  if (name === "big_blinds") location.replace(linkToStep());
  else followSource();
}

function mark(element, current) {
  if (current) element.setAttribute("aria-current", "step");
  else element.removeAttribute("aria-current");
}

function followSource() {
  const row = source.querySelector(":is(.error, .warning)[aria-current]") ??
    source.querySelector("[aria-current]");
  if (row) source.scrollTop = row.offsetTop - source.clientHeight / 2;
  for (const list of all(".so-far")) list.scrollTop = list.scrollHeight;
}

function linkToStep() {
  const address = new URL(location);
  address.hash = "";
  address.searchParams.delete("finding");
  address.searchParams.set("step", step);
  return address;
}

function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => (step < last ? show(step + 1) : play(false)), PACE) : null;
  playButton.setAttribute("aria-pressed", on);
  if (on && step === last) show(0);
}

function go(wanted) {
  play(false);
  show(wanted ?? step);
}

const press = (selector) => document.querySelector(selector)?.click();
const moves = {
  first: () => go(0),
  back: () => go(step - 1),
  forward: () => go(step + 1),
  last: () => go(last),
  play: () => play(timer === null),
  nextStreet: () => go(streets.find((first) => first > step) ?? last),
  previousStreet: () => go(streets.findLast((first) => first < step)),
  finding: () => go(findings.find((first) => first > step) ?? findings[0]),
  previousHand: () => press("[rel=prev]"),
  nextHand: () => press("[rel=next]"),
  hideResult: () => press("[name=hide_result]"),
  bigBlinds: () => press("[name=big_blinds]"),
};
const keys = {
  ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last",
  "]": "nextStreet", "[": "previousStreet", f: "finding", " ": "play",
  ",": "previousHand", ".": "nextHand", h: "hideResult", b: "bigBlinds",
};

document.addEventListener("keydown", (event) => {
  const pressing = event.key === " " && event.target.matches("button, summary, input");
  if (!(event.key in keys) || pressing || !isShortcut(event)) return;
  event.preventDefault();
  moves[keys[event.key]]();
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-move], [data-go]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.dataset.move) return moves[control.dataset.move]();
  go(Number(control.dataset.go));
  if (!replayer.contains(control)) replayer.scrollIntoView();
});

slider.addEventListener("input", () => go(Number(slider.value)));
document.querySelector(".switches")?.addEventListener("change", switched);
if (odds) fetchOdds();
// In an evidence bundle, no server has drawn the step that the address asks for.
const asked = Number.parseInt(new URL(location).searchParams.get("step"));
if (asked >= 0 && asked !== step) show(asked);
followSource();
// On a narrow screen the heading would push the faulty action out of sight.
const alerts = replayer.querySelector(".alerts");
if (alerts.offsetHeight && getComputedStyle(alerts).position === "sticky") replayer.scrollIntoView();
