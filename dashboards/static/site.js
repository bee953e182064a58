// Small comforts on every page.
import { all } from "./shared.js";

for (const filters of all(".filters")) {
  if (matchMedia("(max-width: 640px)").matches && !filters.querySelector("[aria-invalid]")) {
    filters.open = false;
  }
  // Leave empty boxes out, so that the address is worth sharing.
  filters.querySelector("form").addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}

// The server reads a switch from its cookie, so the next page is drawn that way from the start.
const A_YEAR = 365 * 24 * 3600; // seconds
for (const box of all(".switch input")) {
  box.addEventListener("change", () => {
    document.cookie = `${box.name}=on; path=/; samesite=lax; max-age=${box.checked ? A_YEAR : 0}`;
  });
}

// A page that the browser kept for Back knows nothing of what has been tagged since.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && document.querySelector(".noted, .note-form")) location.reload();
});

function openNamedEntry() {
  const entry = document.getElementById(location.hash.slice(1));
  if (entry instanceof HTMLDetailsElement) entry.open = true;
}
addEventListener("hashchange", openNamedEntry);
openNamedEntry();
