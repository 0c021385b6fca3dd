// The grids of a night's pots: entries, and payouts. People come in any order, so typing a name finds their line.
import { CellGrid } from "../cell-grid.js";

const lines = document.getElementById("lines");
const find = document.getElementById("find");
const shownParts = {}; // the HTML last put in each element, by its id
let isWaitingToDraw = false; // until the cells have been saved

const grid = new CellGrid(lines, {
  selector: "td input",
  fields: ({ id, text }) => ({ cell: id, text, shape: lines.dataset.shape }),
  savedIn: ({ cells }, id) => cells[id] ?? "",
  take,
  actionFor,
  moveOn: (cell) => moveAlong(cell, 1),
  drawn,
});

function take(answer) {
  // Replacing a cell that is being typed in would send half a number. The next answer brings the lines again.
  if (answer.lines && !grid.outbox.draft) replaceLines(answer);
  for (const [id, html] of Object.entries(answer.parts)) {
    const element = document.getElementById(id);
    if (element && (shownParts[id] !== html || answer.lines)) element.innerHTML = html;
    shownParts[id] = html;
  }
}

function replaceLines({ lines: html, shape }) {
  const focusedId = lines.contains(document.activeElement) && document.activeElement.id;
  lines.innerHTML = html;
  lines.dataset.shape = shape;
  filter();
  if (focusedId) {
    const cell = document.getElementById(focusedId);
    (cell ?? find).focus({ preventScroll: true });
    cell?.select();
  }
}

function drawn() {
  for (const row of lines.querySelectorAll(".entries tbody tr")) drawTotal(row);
  for (const cell of lines.querySelectorAll(".payouts input")) {
    cell.closest("td").querySelector("button").disabled = cell.value === cell.dataset.fill;
  }
  const { edits, refused, trouble } = grid.outbox;
  if (refused.length || trouble) isWaitingToDraw = false;
  if (!isWaitingToDraw || edits.size) return;
  isWaitingToDraw = false;
  lines.querySelector("[data-when-saved]")?.submit();
}

/** The clerk has to ask for the money now, whether or not the server is answering. */
function drawTotal(row) {
  let cents = 0;
  for (const cell of row.querySelectorAll("[data-price]")) {
    if (/^\d+$/.test(cell.value.trim())) cents += Math.round(cell.dataset.price * 100) * cell.value;
  }
  const total = row.querySelector(".total b");
  const text = cents ? lines.dataset.nothing.replace("0.00", (cents / 100).toFixed(2)) : "";
  if (total.textContent !== text) total.textContent = text;
}

/** The same as last week, or paid in full. */
function fillRow(row) {
  for (const cell of row.querySelectorAll("[data-fill]:not([readonly])")) grid.fill(cell, cell.dataset.fill);
  if (row.contains(document.activeElement)) document.activeElement.select?.();
}

function shownRows() {
  return [...lines.querySelectorAll("tr[data-name]:not([hidden])")];
}

/** It stops at the end of the line, so that the total in view is this bowler's and a stray digit is nobody else's. */
function moveAlong(cell, step) {
  const cells = [...cell.closest("tr").querySelectorAll("input")];
  grid.goTo(cells[cells.indexOf(cell) + step] ?? cell);
}

function moveRow(cell, step) {
  const rows = shownRows();
  const row = cell.closest("tr");
  const column = [...row.querySelectorAll("input")].indexOf(cell);
  const cells = [...(rows[rows.indexOf(row) + step] ?? row).querySelectorAll("input")];
  grid.goTo(cells[column] ?? cells.pop());
}

function startFinding(letter) {
  find.focus();
  find.value = letter;
  filter();
}

const KEYS = {
  "+": (cell) => fillRow(cell.closest("tr")),
  "=": (cell) => fillRow(cell.closest("tr")),
  ArrowDown: (cell) => moveRow(cell, 1),
  ArrowUp: (cell) => moveRow(cell, -1),
  ArrowRight: (cell) => moveAlong(cell, 1),
  ArrowLeft: (cell) => moveAlong(cell, -1),
};

function actionFor({ key }) {
  return /^\p{L}$/u.test(key) ? () => startFinding(key) : KEYS[key];
}

function wordsOf(name) {
  return name
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase()
    .split(/[\s,.-]+/)
    .filter(Boolean);
}

/** Show only those who have a word that starts with each word typed. */
function filter() {
  const typed = wordsOf(find.value);
  for (const row of lines.querySelectorAll("tr[data-name]")) {
    const words = wordsOf(row.dataset.name);
    row.hidden = !typed.every((start) => words.some((word) => word.startsWith(start)));
  }
  for (const card of lines.querySelectorAll(".card")) card.hidden = !card.querySelector("tr[data-name]:not([hidden])");
  const found = shownRows().length;
  let advice = "";
  if (typed.length && !found) advice = "Nobody here has that name.";
  if (typed.length && found > 1) advice = `${found} have that name. Type more, or choose with ↓.`;
  document.getElementById("found").textContent = advice;
}

find.addEventListener("input", filter);
find.addEventListener("focus", () => find.select());
find.addEventListener("keydown", (event) => {
  const exact = shownRows().filter((row) => wordsOf(row.dataset.name).join() === wordsOf(find.value).join());
  const rows = exact.length ? exact : shownRows();
  if (!["Enter", "ArrowDown"].includes(event.key) || !rows.length) return;
  event.preventDefault();
  // Enter never guesses among several. The arrows choose from them.
  if (rows.length > 1 && find.value && event.key === "Enter") return;
  if (rows.length === 1) find.value = "";
  filter();
  grid.goTo(rows[0].querySelector("input"));
});
lines.addEventListener("input", ({ target }) => target.closest(".entries") && drawTotal(target.closest("tr")));
lines.addEventListener("click", ({ target }) => {
  if (target.closest("[data-fills]")) fillRow(target.closest("tr"));
});

// The draw must not be made while an entry is still on its way.
lines.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-when-saved]")) return;
  if (!grid.outbox.edits.size) return;
  event.preventDefault();
  isWaitingToDraw = !grid.outbox.refused.length && !grid.outbox.trouble;
});

document.querySelector("[data-stream]").addEventListener("fragment", (event) => {
  event.preventDefault();
  grid.outbox.read(`${location.pathname}?shape=${lines.dataset.shape}`, (answer) => grid.show(answer));
});

grid.start();
if (matchMedia("(pointer: fine)").matches) find.focus();
