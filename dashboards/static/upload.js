// The drop zone. Files go to the API in batches that fit under its size limit.
import { all, post } from "./shared.js";

const MOST_FILES = 500; // in one request
const ENVELOPE = 1000; // bytes of multipart framing allowed for each file
const zone = document.querySelector(".drop");
const progress = zone.querySelector("progress");
const limit = Number(zone.dataset.limit);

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
  const line = say(
    `${plural(run.imported, "hand")} imported, ${plural(run.duplicates, "repeat")}, ` +
      `${run.set_aside} set aside; ${plural(run.errors, "error")} and ` +
      `${plural(run.warnings, "warning")}. `,
    run.set_aside || !run.hands_seen ? "warning" : "gain",
  );
  const details = document.createElement("a");
  details.href = `/runs/${run.run_id}`;
  details.textContent = run.set_aside ? "See why" : "Details";
  line.append(details);
  if (run.imported || run.duplicates) document.getElementById("onward").hidden = false;
}

let importing = 0;

async function upload(files) {
  if (!files.length) say("There were no files in that.", "warning");
  importing += 1;
  progress.hidden = false;
  for (const batch of batchesOf(files)) {
    const what = batch.length === 1 ? batch[0].name : plural(batch.length, "file");
    const waiting = say(`Auditing ${what}…`);
    try {
      report(await send(batch));
    } catch (error) {
      say(`${what} could not be imported. ${error.message}`, "error");
    }
    waiting.remove();
  }
  importing -= 1;
  progress.hidden = !importing;
}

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
    for (const inner of some) if (inner.name[0] !== ".") files.push(...(await filesUnder(inner)));
  }
}

const named = (file) => ({ file, name: file.webkitRelativePath || file.name });

for (const input of all("input", zone)) {
  input.addEventListener("change", () => {
    upload([...input.files].filter((file) => file.name[0] !== ".").map(named));
    input.value = "";
  });
}

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const reading = dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesUnder(entry) : [named(item.getAsFile())];
  });
  try {
    upload((await Promise.all(reading)).flat());
  } catch (error) {
    say(`That could not be read: ${error.message}`, "error");
  }
});
