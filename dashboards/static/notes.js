// Tags and notes on hands and players. They are saved by Enter, and on leaving their box.
import { all, isShortcut, post } from "./shared.js";

const REVIEW = "review";
const forms = all(".note-form");
const stored = new Map(forms.map((form) => [form, JSON.parse(form.dataset.note)]));
const handForm = forms.find((form) => stored.get(form).hand_id);
const markButton = document.getElementById("mark");
let cameFrom = null; // how far down the page he was when a key took him to a box

// One at a time, so that each is made on what the one before left.
let saving = Promise.resolve();
const save = (form, changeOf) => (saving = saving.then(() => send(form, changeOf)));

async function send(form, changeOf) {
  const { site, hand_id, player } = stored.get(form);
  const change = changeOf(stored.get(form));
  if (!change) return;
  const subject = hand_id ? { site, hand_id } : { site, player };
  const body = JSON.stringify({ ...subject, ...change });
  const tagBox = form.elements.tag;
  const typed = tagBox.value;
  try {
    // With keepalive it is still sent if the click that left the box also leaves the page.
    const headers = { "Content-Type": "application/json" };
    const note = await post("/api/v1/notes", { headers, body, keepalive: true });
    if ("text" in change && tagBox.value === typed) tagBox.value = "";
    draw(form, note);
    say(form, "Saved");
  } catch (error) {
    const stale = error.status === 409;
    if (stale) stored.get(form).overrule = true;
    say(form, `Not saved. ${error.message}${stale ? " Save again to replace it." : ""}`, true);
  }
}

/** What is in the boxes, unless it is all stored already. */
function written(form, note) {
  const add = form.elements.tag.value.split(",").filter((tag) => tag.trim());
  if (!isEdited(form, note)) return add.length ? { add, text: null } : null;
  return { add, text: form.elements.text.value, seen: note.overrule ? null : note.text };
}

const isEdited = (form, note) =>
  form.elements.text.value.trim() !== note.text.replace(/\r\n?/g, "\n");

function draw(form, note) {
  const before = stored.get(form);
  // An edit that is still to be saved was made on the text as it was then.
  if (!isEdited(form, before)) form.elements.text.value = note.text;
  stored.set(form, isEdited(form, note) ? { ...note, text: before.text } : note);
  for (const old of all(".tag", form)) old.remove();
  form.elements.tag.before(...note.tags.map((tag) => tagFor(form, tag)));
  if (form === handForm) markButton?.setAttribute("aria-pressed", note.tags.includes(REVIEW));
  const words = [...note.tags, note.text].filter(Boolean).join(" · ");
  const subject = form.closest("[data-subject]")?.dataset.subject;
  for (const shown of all(`[data-noted="${subject}"]`)) shown.textContent = shown.title = words;
}

function tagFor(form, tag) {
  const made = form.querySelector("template").content.firstElementChild.cloneNode(true);
  const link = made.querySelector("a");
  link.setAttribute("href", link.getAttribute("href") + encodeURIComponent(tag));
  made.querySelector("bdi").textContent = made.querySelector("button").value = tag;
  return made;
}

function say(form, words, failed = false) {
  const status = form.querySelector("[role=status]");
  status.textContent = words;
  status.classList.toggle("error", failed);
  if (failed) reveal(form).scrollIntoView({ block: "nearest" });
}

function reveal(form) {
  form.closest("details")?.setAttribute("open", "");
  return form;
}

for (const form of forms) {
  const saveBoxes = () => save(form, (note) => written(form, note));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    saveBoxes();
  });
  form.addEventListener("focusout", ({ relatedTarget }) => {
    if (!form.contains(relatedTarget) && !stored.get(form).overrule) saveBoxes();
  });
  addEventListener("pagehide", () => stored.get(form).overrule || saveBoxes());
  form.addEventListener("input", () => say(form, ""));
  form.addEventListener("keydown", (event) => {
    const entered = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!event.target.matches("input, textarea") || !(entered || event.key === "Escape")) return;
    event.preventDefault();
    saveBoxes();
    event.target.blur(); // so that the keys step through the hand again
    if (cameFrom !== null) scrollTo(0, cameFrom);
    cameFrom = null;
  });
  form.addEventListener("click", (event) => {
    // The second click of a double one would fall on the tag that has moved up.
    const button = event.detail < 2 && event.target.closest(".tag button");
    if (button) save(form, () => ({ remove: [button.value] }));
  });
}

const mark = () =>
  save(handForm, ({ tags }) => ({ [tags.includes(REVIEW) ? "remove" : "add"]: [REVIEW] }));
markButton?.addEventListener("click", (event) => event.detail < 2 && mark());

/** The opponent who has just acted or is to act, or else the first. */
function opponentForm() {
  const seats = [":has(.said)", ".to-act"].flatMap((doing) => all(`.seat${doing}:not([hidden])`));
  const inPlay = seats.map((seat) => `[data-subject="${seat.dataset.seat}"] .note-form`);
  const found = inPlay.map((selector) => document.querySelector(selector)).find(Boolean);
  return found ?? forms.find((form) => form !== handForm);
}

function write(form, box) {
  cameFrom = scrollY;
  if (form) reveal(form).elements[box].focus();
}

const keys = {
  m: () => handForm && mark(),
  t: () => write(forms[0], "tag"),
  n: () => write(forms[0], "text"),
  p: () => write(opponentForm(), "text"),
};
document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.repeat || !isShortcut(event)) return;
  event.preventDefault();
  keys[event.key]();
});
