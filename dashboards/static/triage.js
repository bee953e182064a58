// Confirming, dismissing and reopening findings in place: by button, by key or several at once.
import { all, isShortcut, post } from "./shared.js";

const entries = all(".finding:has(.triage)");
const bulk = document.getElementById("bulk");
const toast = document.getElementById("toast");
const selected = () => entries.filter((entry) => entry.querySelector(":checked"));
const noteOf = (entry) => entry.querySelector(".triage input").value;

async function record(findings, status, note) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ findings, status, note });
  return (await post("/findings/triage", { headers, body })).who;
}

async function decide(chosen, status) {
  toast.textContent = "";
  try {
    // Each keeps its own note, so those that share one go together.
    for (const note of new Set(chosen.map(noteOf))) {
      const some = chosen.filter((entry) => noteOf(entry) === note);
      const who = await record(some.map((entry) => entry.dataset.finding), status, note);
      for (const entry of some) showDecision(entry, status, who);
    }
  } catch (error) {
    toast.textContent = `The decision was not saved. ${error.message}`;
  }
}

function showDecision(entry, status, who) {
  if (entry.contains(document.activeElement)) entry.focus({ preventScroll: true });
  recount(entry.dataset.status, -1);
  recount(status, 1);
  entry.dataset.status = status;
  const badge = entry.querySelector(".triage .badge");
  badge.className = `badge ${status}`;
  badge.textContent = status[0].toUpperCase() + status.slice(1);
  entry.querySelector(".decided").textContent = `· decided by ${who} just now`;
}

function recount(status, change) {
  const count = document.querySelector(`[data-count="${status}"]`);
  if (!count) return;
  count.textContent = (Number(count.textContent.replaceAll(",", "")) + change).toLocaleString("en");
}

for (const entry of entries) {
  entry.addEventListener("click", ({ target }) => {
    if (target.matches("button")) decide([entry], target.value);
  });
  entry.querySelector(".triage input").addEventListener("keydown", ({ key }) => {
    if (key === "Enter") decide([entry], entry.dataset.status);
  });
}

function showSelection() {
  const count = selected().length;
  bulk.hidden = !count;
  document.getElementById("queue-keys").hidden = Boolean(count);
  bulk.querySelector("small").textContent = `${count} selected`;
}

function selectAll(checked) {
  for (const box of all(".finding > input")) box.checked = checked;
  showSelection();
}

function onKey(event) {
  if (!isShortcut(event)) return;
  const entry = event.target.closest(".finding");
  const move = (by) => entries[entry ? entries.indexOf(entry) + by : 0]?.focus();
  const status = { c: "confirmed", d: "dismissed", o: "open" }[event.key];
  if (event.key === "j") move(1);
  else if (event.key === "k") move(-1);
  else if (event.key === "Enter" && event.target === entry) entry.querySelector(".open-hand").click();
  else if (entry && status && !event.repeat) {
    move(1);
    decide([entry], status);
  }
}

if (bulk) {
  document.addEventListener("change", showSelection);
  document.addEventListener("keydown", onKey);
  bulk.addEventListener("click", async ({ target }) => {
    if (target.id === "select-all") selectAll(true);
    else if (target.value) {
      await decide(selected(), target.value);
      if (!toast.textContent) selectAll(false);
    }
  });
}
