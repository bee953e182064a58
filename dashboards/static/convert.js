// The export form: saves the file, and says which hands its format could not hold.

const LISTED = 5; // hands for each reason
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
  const byReason = new Map(refused.map(({ reason }) => [reason, []]));
  for (const hand of refused) byReason.get(hand.reason).push(hand);
  for (const [reason, those] of byReason) {
    const item = list.appendChild(document.createElement("li"));
    item.append(`${reason[0].toUpperCase()}${reason.slice(1)}:`);
    for (const { site, hand_id: id } of those.slice(0, LISTED)) {
      const link = Object.assign(document.createElement("a"), { textContent: id });
      link.href = `/hand?${new URLSearchParams({ site, id })}`;
      item.append(" ", link);
    }
    if (those.length > LISTED) item.append(` and ${hands(those.length - LISTED)} more`);
  }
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
