// Ticking every payment on the page.
import { all } from "./shared.js";

const button = document.getElementById("tick-all");
if (button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const boxes = all("#due [name=paid]");
    const ticked = boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = !ticked;
  });
}
