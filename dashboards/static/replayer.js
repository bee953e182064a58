// The page holds every step already. This shows the parts that cover the current one.
import { all, isShortcut } from "./shared.js";

const PACE = 800; // milliseconds a step, when playing
const replayer = document.querySelector(".replayer");
const slider = replayer.querySelector("[type=range]");
const playButton = replayer.querySelector("[data-move=play]");
const source = replayer.querySelector(".source");
const parts = all("[data-first]", replayer);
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
  for (const part of parts) {
    const covers = Number(part.dataset.first) <= step && step <= Number(part.dataset.last);
    if (part.matches("a")) mark(part, covers);
    else part.hidden = !covers;
  }
  for (const row of rows) mark(row, row.dataset.steps.split(" ").includes(String(step)));
  slider.value = step;
  replayer.querySelector("output").value = `${step} / ${last}`;
  followSource();
  // Browsers limit how often the address may change, and a held key would pass that limit.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", linkToStep()), 150);
}

function mark(element, current) {
  if (current) element.setAttribute("aria-current", "step");
  else element.removeAttribute("aria-current");
}

function followSource() {
  const row = source.querySelector(":is(.error, .warning)[aria-current]") ??
    source.querySelector("[aria-current]");
  if (row) source.scrollTop = row.offsetTop - source.clientHeight / 2;
}

function linkToStep() {
  const address = new URL(location);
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

const moves = {
  first: () => go(0),
  back: () => go(step - 1),
  forward: () => go(step + 1),
  last: () => go(last),
  play: () => play(timer === null),
  nextStreet: () => go(streets.find((first) => first > step) ?? last),
  previousStreet: () => go(streets.findLast((first) => first < step)),
  finding: () => go(findings.find((first) => first > step) ?? findings[0]),
};
const keys = {
  ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last",
  "]": "nextStreet", "[": "previousStreet", f: "finding", " ": "play",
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
// In an evidence bundle, no server has drawn the step that the address asks for.
const asked = Number.parseInt(new URL(location).searchParams.get("step"));
if (asked >= 0 && asked !== step) show(asked);
followSource();
// On a narrow screen the heading would push the faulty action out of sight.
const alerts = replayer.querySelector(".alerts");
if (alerts.offsetHeight && getComputedStyle(alerts).position === "sticky") replayer.scrollIntoView();
