// The payments grid. An envelope is all that its bowler paid that night.
import { CellGrid } from "../cell-grid.js";

const NO_LINE = { paid: "", left: "–", settled: true }; // for someone who has left the night's books
const form = document.getElementById("envelopes");
const grid = new CellGrid(form, {
  selector: "input[data-due]",
  fields: ({ id, text }) => ({ payer: id, amount: text }),
  savedIn: ({ lines }, id) => (lines[id] ?? NO_LINE).paid,
  take: takeNight,
  actionFor,
  moveOn: (cell) => grid.move(cell, 1),
});

function takeNight({ lines, teams, drawer }) {
  for (const cell of grid.cells) {
    const line = lines[cell.id] ?? NO_LINE;
    cell.closest("tr").classList.toggle("settled", line.settled);
    cell.closest("tr").querySelector(".left").textContent = line.left;
  }
  for (const sum of form.querySelectorAll("[data-team]")) sum.textContent = teams[sum.dataset.team] ?? "0.00";
  document.getElementById("drawer").innerHTML = drawer;
}

function pay(cell, amount) {
  if (amount) grid.fill(cell, amount);
}

function payInFull(cell) {
  pay(cell, cell.dataset.due);
  grid.move(cell, 1);
}

function payOneWeek(cell) {
  pay(cell, cell.dataset.fee);
  grid.move(cell, 1);
}

const KEYS = {
  f: payInFull,
  "+": payInFull,
  w: payOneWeek,
  "*": payOneWeek,
  arrowdown: (cell) => grid.move(cell, 1),
  arrowup: (cell) => grid.move(cell, -1),
};

function actionFor({ key, target }) {
  const isPartOfAmount = "+*".includes(key) && target.selectionStart > 0; // as in 12+8
  return isPartOfAmount ? null : KEYS[key.toLowerCase()];
}

form.addEventListener("click", ({ target }) => {
  if (!target.matches("td button")) return;
  const cell = target.closest("td").querySelector("input");
  pay(cell, cell.dataset.due);
  // On a touch screen, moving on would raise the keyboard.
  if (matchMedia("(pointer: fine)").matches) grid.move(cell, 1);
});
form.addEventListener("submit", (event) => event.preventDefault());

grid.start();
grid.goTo(grid.cells.find((cell) => !cell.value && cell.dataset.due) ?? grid.cells[0]);
