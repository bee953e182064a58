// Taking back an import, from its run's page.
import { post } from "./shared.js";

const form = document.getElementById("withdraw");

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { run } = form.dataset;
  const button = form.querySelector("button");
  if (!confirm(`Withdraw run ${run}? This cannot be undone.`)) return;
  button.disabled = true;
  try {
    const body = JSON.stringify({ reason: form.elements.reason.value });
    const headers = { "Content-Type": "application/json" };
    await post(`/api/v1/runs/${run}/withdraw`, { headers, body });
    scrollTo(0, 0);
    location.reload();
  } catch (error) {
    document.getElementById("toast").textContent = `Nothing was withdrawn: ${error.message}`;
    button.disabled = false;
  }
});
