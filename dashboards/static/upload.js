// The drop zone. Files go to the API in batches that fit under its size limit.
import { all, post } from "./shared.js";

const MOST_FILES = 500; // in one request
const ENVELOPE = 1000; // bytes of multipart framing allowed for each file
const UNFINISHED = "unfinished-files";
const zone = document.querySelector(".drop");
const progress = zone.querySelector("progress");
const limit = Number(zone.dataset.limit);

let drops = 0; // under way
let unfinished = 0; // their files
let anyHands = false;
let left = false;

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function say(text, tone = "") {
  const line = document.createElement("li");
  line.className = `notice ${tone}`;
  line.textContent = text;
  zone.querySelector("ul").append(line);
  return line;
}

function batchesOf(files) {
  const batches = [];
  let room = 0;
  for (const named of files) {
    const size = named.file.size + ENVELOPE;
    if (size > limit) {
      say(`${named.name} is over the size limit. Zip it, or use handaudit audit.`, "error");
      continue;
    }
    if (size > room || batches.at(-1).length === MOST_FILES) {
      batches.push([]);
      room = limit;
    }
    batches.at(-1).push(named);
    room -= size;
  }
  return batches;
}

function send(batch) {
  const body = new FormData();
  for (const { file, name } of batch) body.append("file", file, name);
  return post("/api/v1/imports", { body });
}

function report(run) {
  const again = run.set_aside_again ? ` (${run.set_aside_again} as before)` : "";
  const summaries = run.summaries ? ` Tournament summaries read: ${run.summaries}.` : "";
  const line = say(
    `${plural(run.imported, "hand")} imported, ${plural(run.duplicates, "repeat")}, ` +
      `${run.set_aside} set aside${again}; ${plural(run.errors, "error")} and ` +
      `${plural(run.warnings, "warning")}.${summaries} `,
    run.set_aside || !(run.hands_seen || run.summaries) ? "warning" : "gain",
  );
  const details = document.createElement("a");
  details.href = run.set_aside_again ? "/set-aside" : `/runs/${run.run_id}`;
  details.textContent = run.set_aside ? "See why" : "Details";
  line.append(details);
  anyHands ||= run.imported + run.duplicates + run.summaries > 0;
}

/** Only this page can send the rest of a drop, so the count outlives it, for the next visit. */
function owe(files) {
  unfinished += files;
  if (unfinished) sessionStorage.setItem(UNFINISHED, unfinished);
  else sessionStorage.removeItem(UNFINISHED);
}

function busy(change) {
  drops += change;
  progress.hidden = !drops;
  document.getElementById("onward").hidden = drops > 0 || !anyHands;
}

async function upload(gathering) {
  busy(1);
  try {
    const files = await gathering;
    if (!files.length) say("There were no files in that.", "warning");
    const batches = batchesOf(files);
    owe(batches.flat().length);
    for (const batch of batches) await importBatch(batch);
  } catch (error) {
    say(`That could not be read: ${error.message}`, "error");
  }
  busy(-1);
}

async function importBatch(batch) {
  const what = batch.length === 1 ? batch[0].name : plural(batch.length, "file");
  const rest = unfinished - batch.length;
  const more = rest ? `, with ${rest.toLocaleString("en")} more to send` : "";
  const waiting = say(`Auditing ${what}${more}. Keep this page open…`);
  try {
    report(await send(batch));
  } catch (error) {
    if (left) return; // leaving cuts the request off, and these files are still owed
    say(`${what} could not be imported. ${error.message}`, "error");
  } finally {
    waiting.remove();
  }
  owe(-batch.length);
}

window.addEventListener("beforeunload", (event) => drops && event.preventDefault());
window.addEventListener("pagehide", () => (left = true));
window.addEventListener("pageshow", () => {
  const abandoned = Number(sessionStorage.getItem(UNFINISHED));
  left = false;
  if (drops || !abandoned) return;
  unfinished = 0;
  owe(0);
  say(
    `This page was left with ${plural(abandoned, "file")} of a drop unfinished. ` +
      "Drop them all again: a hand that is here already is counted once.",
    "warning",
  );
});

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, name: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const files = [];
  // A folder is read a hundred entries at a time, until none are left.
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    for (const inner of some) files.push(...(await filesUnder(inner)));
  }
}

const named = (file) => ({ file, name: file.webkitRelativePath || file.name });

for (const input of all("input", zone)) {
  input.addEventListener("change", () => {
    upload([...input.files].map(named));
    input.value = "";
  });
}

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const reading = dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesUnder(entry) : [named(item.getAsFile())];
  });
  upload(Promise.all(reading).then((found) => found.flat()));
});
