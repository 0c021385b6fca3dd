// Shows the lobby's slides in turn. Without this script they are simply one below another.
import { swap } from "./live.js";

const DWELL = 12000;
const slides = document.getElementById("slides");
const pause = document.getElementById("pause");
let shown = 0;

function turn(step) {
  const all = [...slides.children];
  shown = (shown + step + all.length) % all.length;
  all.forEach((slide, index) => (slide.hidden = index !== shown));
  document.getElementById("count").textContent = all.length > 1 ? `${shown + 1} / ${all.length}` : "";
}

slides.addEventListener("fragment", (event) => {
  event.preventDefault();
  swap(slides, event.detail);
  turn(0);
});
addEventListener("keydown", ({ key }) => turn({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0));
pause.onclick = () => pause.setAttribute("aria-pressed", pause.getAttribute("aria-pressed") === "false");
pause.hidden = false;
setInterval(() => turn(pause.getAttribute("aria-pressed") === "true" ? 0 : 1), DWELL);
turn(0);
