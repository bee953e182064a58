// Confirming, dismissing and reopening findings or leads in place: by button, by key or several at once.
import { all, isShortcut, post } from "./shared.js";

const entries = all(".finding:has(.triage)");
const bulk = document.getElementById("bulk");
const toast = document.getElementById("toast");
const address = document.querySelector("[data-triage]")?.dataset.triage ?? "/findings/triage";
const idOf = (entry) => entry.dataset.finding;
const tickOf = (entry) => entry.querySelector("[type=checkbox]");
const boxOf = (entry) => entry.querySelector(".triage input");
const ticked = () => entries.filter((entry) => tickOf(entry)?.checked);

// A box holds one line, so a saved note of several is kept as it is until somebody edits it.
const isEdited = (box) => box.value !== box.defaultValue.replace(/[\r\n]/g, "");
const noteIn = (box) => (isEdited(box) ? box.value : box.defaultValue);

// One at a time, so that each is made on what the one before left.
let saving = Promise.resolve();
const decide = (...decision) => (saving = saving.then(() => save(...decision)));

/** Each finding keeps its own note unless one is given. Returns whether all were saved. */
async function save(chosen, status, note = "") {
  const noteOf = (entry) => note || noteIn(boxOf(entry));
  const changed = chosen.filter(
    (entry) => entry.dataset.status !== status || noteOf(entry) !== boxOf(entry).defaultValue,
  );
  if (!changed.length) return true;
  toast.textContent = "";
  try {
    for (const [text, some] of Map.groupBy(changed, noteOf)) {
      const typed = some.map((entry) => boxOf(entry).value);
      await record(some, status, text);
      some.forEach((entry, place) => {
        const box = boxOf(entry);
        if (box.value === typed[place]) box.value = box.defaultValue = text;
      });
    }
  } catch (error) {
    toast.textContent = `The decision was not saved. ${error.message}`;
  }
  const saved = !toast.textContent;
  await refresh(changed).catch(() => {
    toast.textContent ||= "The decision was saved, but this page is out of date. Reload it.";
  });
  return saved;
}

function record(some, status, note) {
  const seen = Object.fromEntries(some.map((entry) => [idOf(entry), Number(entry.dataset.seen)]));
  const body = JSON.stringify({ findings: some.map(idOf), status, note, seen });
  return post(address, { headers: { "Content-Type": "application/json" }, body });
}

/** Show what the server holds for these findings and for the tabs, whoever decided it. */
async function refresh(some) {
  const url = new URL(address, location);
  const query = new URLSearchParams(bulk ? location.search : url.search);
  if (bulk) query.set("tabs", "true");
  for (const entry of some) query.append("finding", idOf(entry));
  const response = await fetch(`${url.pathname}?${query}`);
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of all("#tabs, #total", fresh)) document.getElementById(part.id)?.replaceWith(part);
  for (const now of all("[data-finding]", fresh)) {
    const entry = some.find((one) => idOf(one) === idOf(now));
    if (!entry) continue;
    Object.assign(entry.dataset, now.dataset);
    for (const part of [".badge", ".decided"]) {
      entry.querySelector(`.triage ${part}`).replaceWith(now.querySelector(part));
    }
    const box = boxOf(entry);
    const draft = isEdited(box) ? box.value : null;
    box.defaultValue = boxOf(now).defaultValue;
    box.value = draft ?? box.defaultValue;
  }
  keepDrafts();
}

// The browser would restore boxes by their place, which is another finding's once the queue moves.
function keepDrafts() {
  if (!bulk) return;
  const edited = entries.filter((entry) => isEdited(boxOf(entry)));
  const notes = Object.fromEntries(edited.map((entry) => [idOf(entry), boxOf(entry).value]));
  history.replaceState({ notes, ticks: ticked().map(idOf) }, "");
}

function restoreDrafts() {
  const { notes = {}, ticks = [] } = history.state ?? {};
  for (const entry of entries) {
    if (idOf(entry) in notes) boxOf(entry).value = notes[idOf(entry)];
    tickOf(entry).checked = ticks.includes(idOf(entry));
  }
  showTicks();
}

/** After a decision the bar stays and says so, or a second click would land on what it covered. */
function showTicks(done = "") {
  const count = ticked().length;
  bulk.hidden = !count && !done;
  bulk.querySelector("output").value = done || `${count} selected`;
  for (const button of all("button[value]", bulk)) button.disabled = !count;
  keepDrafts();
}

function tick(some, checked, done) {
  for (const entry of some) tickOf(entry).checked = checked;
  showTicks(done);
}

async function decideTicked(status) {
  const [chosen, note] = [ticked(), bulk.querySelector("input")];
  if (!(await decide(chosen, status, note.value))) return;
  note.value = "";
  tick(chosen, false, `${chosen.length} ${status === "open" ? "reopened" : status}`);
}

function onKey(event) {
  if (!isShortcut(event)) return;
  const entry = event.target.closest(".finding");
  const move = (by) => entries[entry ? entries.indexOf(entry) + by : 0]?.focus();
  const status = !event.repeat && { c: "confirmed", d: "dismissed", o: "open" }[event.key];
  if (event.key === "j") move(1);
  else if (event.key === "k") move(-1);
  else if (event.key === "x" && entry) tick([entry], !tickOf(entry).checked);
  else if (event.key === "Enter" && event.target === entry) entry.querySelector(".open-hand").click();
  else if (status && ticked().length) decideTicked(status);
  else if (status && entry) {
    move(1);
    decide([entry], status);
  }
}

for (const entry of entries) {
  entry.addEventListener("click", ({ target, detail }) => {
    if (target.matches(".triage button") && detail < 2) decide([entry], target.value);
  });
  boxOf(entry).addEventListener("keydown", async ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    await saving;
    decide([entry], entry.dataset.status);
  });
}

// A page that the browser kept for Back knows nothing of what has been decided since.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && entries.length) refresh(entries).catch(() => location.reload());
});

if (bulk) {
  restoreDrafts();
  document.querySelector(".queue").addEventListener("change", () => showTicks());
  document.addEventListener("keydown", onKey);
  bulk.addEventListener("click", ({ target, detail }) => {
    if (target.id === "select-all") tick(entries, true);
    else if (target.id === "select-none") tick(entries, false);
    else if (target.matches("button") && detail < 2) decideTicked(target.value);
  });
}
