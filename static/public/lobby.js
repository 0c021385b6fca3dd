// Shows the lobby's slides in turn. Without this script the page loads itself again for each slide.
import { swap } from "../live.js";

const SLIDE_TIME = 12000;
const slides = document.getElementById("slides");
const pause = document.getElementById("pause");
const count = document.getElementById("count");
let shown = 0;

/** Show the slide that is so many steps on from this one. */
function turn(steps) {
  const all = [...slides.children];
  shown = (shown + steps + all.length) % all.length;
  all.forEach((slide, index) => {
    slide.hidden = index !== shown;
  });
  count.textContent = all.length > 1 ? `${shown + 1} / ${all.length}` : "";
}

function isPaused() {
  return pause.getAttribute("aria-pressed") === "true";
}

slides.addEventListener("fragment", (event) => {
  event.preventDefault();
  swap(slides, event.detail);
  turn(0);
});
addEventListener("keydown", ({ key }) => {
  if (key === "ArrowRight") turn(1);
  if (key === "ArrowLeft") turn(-1);
});
pause.addEventListener("click", () => pause.setAttribute("aria-pressed", !isPaused()));
pause.hidden = false;
setInterval(() => {
  if (!isPaused()) turn(1);
}, SLIDE_TIME);
turn(0);
