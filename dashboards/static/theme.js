// Loaded before the page is drawn, so that a chosen theme never flashes the other one.
(() => {
  const root = document.documentElement;
  // Storage throws where the browser blocks it; the choice then lasts for this page only.
  const remembered = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  root.dataset.theme = remembered((store) => store.getItem("theme")) ?? "";

  document.addEventListener("click", (event) => {
    if (!event.target.closest("#theme")) return;
    const byDefault = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || byDefault) === "dark" ? "light" : "dark";
    remembered((store) => store.setItem("theme", root.dataset.theme));
  });
})();
