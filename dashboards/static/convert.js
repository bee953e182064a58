// The export form: saves the file, and says which hands its format could not hold.

const LISTED = 50;
const form = document.querySelector("#convert");
const status = form.querySelector("[role=status]");
const list = form.querySelector("ul");
const button = form.querySelector(".primary");
const hands = (count) => `${count.toLocaleString("en")} hand${count === 1 ? "" : "s"}`;

async function save(response) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Content-Disposition").split('"')[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}

async function listRefusals(query) {
  const { refused = [] } = await (await fetch(`${form.action}/refusals?${query}`)).json();
  for (const { site, hand_id: id, reason } of refused.slice(0, LISTED)) {
    const link = Object.assign(document.createElement("a"), { textContent: id });
    link.href = `/hand?${new URLSearchParams({ site, id })}`;
    list.appendChild(document.createElement("li")).append(link, `: ${reason}.`);
  }
  const more = refused.length - LISTED;
  if (more > 0) list.appendChild(document.createElement("li")).append(`And ${hands(more)} more.`);
}

async function download(query) {
  const response = await fetch(`${form.action}?${query}`);
  if (!response.ok) {
    status.textContent = (await response.json()).detail;
    return;
  }
  const [written, refused] = ["Written", "Refused"].map((key) => +response.headers.get(`Hands-${key}`));
  status.textContent = `Saved ${hands(written)} as ${await save(response)}.`;
  if (refused) {
    status.append(` ${hands(refused)} could not be written:`);
    await listRefusals(query);
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  status.textContent = "Writing, and reading each hand back…";
  list.replaceChildren();
  await download(new URLSearchParams(new FormData(form))).catch(() => {
    status.textContent = "The server cannot be reached. Check that it is running, and try again.";
  });
  button.disabled = false;
});

// The page's own keys, such as Space to play, are not for an open form.
form.addEventListener("keydown", (event) => event.stopPropagation());
