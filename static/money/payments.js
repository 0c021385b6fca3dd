// The payments grid. An envelope is sent as all that its bowler paid that night, so sending it again is harmless.
import { Outbox } from "../outbox.js";

const NO_LINE = { paid: "", left: "–", settled: true }; // for someone who has left the night's books
const TROUBLES = {
  offline: "The server is not answering. They are kept in this browser, which goes on trying.",
  fault: "The server has a fault. They are kept in this browser, which goes on trying.",
  "shut-out": "Sign in again in another tab, then come back to this one.",
};
const form = document.getElementById("envelopes");
const cells = [...form.querySelectorAll("input[data-due]")]; // data-saved is what the server holds
const outbox = new Outbox({ request, verdict, changed });

function editOf(cell) {
  return { id: cell.id, label: cell.labels[0].textContent, text: cell.value, was: cell.dataset.saved };
}

function request({ id, text, was, sure }) {
  return [location.pathname, { payer: id, amount: text, was, sure: sure ? "yes" : "" }];
}

function verdict(edit, { lines, error, asks }) {
  return { now: (lines[edit.id] ?? NO_LINE).paid, problem: error && { words: error, asks } };
}

function changed({ answer }) {
  if (answer) takeNight(answer);
  for (const cell of cells) drawCell(cell);
  drawTrouble();
}

/** Each answer has the whole night, which another clerk may be working on too. */
function takeNight({ lines, teams, drawer }) {
  for (const cell of cells) {
    const line = lines[cell.id] ?? NO_LINE;
    cell.dataset.saved = line.paid;
    cell.closest("tr").classList.toggle("settled", line.settled);
    cell.closest("tr").querySelector(".left").textContent = line.left;
  }
  for (const sum of form.querySelectorAll("[data-team]")) sum.textContent = teams[sum.dataset.team] ?? "0.00";
  document.getElementById("drawer").innerHTML = drawer;
}

function drawCell(cell) {
  const sent = outbox.edits.get(cell.id);
  const text = outbox.latest(cell.id)?.text ?? cell.dataset.saved;
  cell.setAttribute("aria-invalid", Boolean(sent?.problem));
  cell.closest("tr").classList.toggle("waiting", Boolean(sent && !sent.problem));
  if (cell.value === text) return;
  cell.value = text;
  if (cell === document.activeElement) cell.select();
}

function drawTrouble() {
  const trouble = document.getElementById("trouble");
  const lines = outbox.refused.map(lineFor);
  if (outbox.trouble) lines.unshift(line(`${outbox.waiting.length} not saved yet. ${TROUBLES[outbox.trouble]}`));
  if (outbox.refused.some(({ problem }) => !problem.asks))
    lines.push(line("In a red box, Enter sends it again and Esc discards it."));
  const words = lines.map((each) => each.textContent).join("");
  if (trouble.textContent === words) return; // a button that is being pressed must stay the same button
  trouble.replaceChildren(...lines);
  trouble.hidden = !lines.length;
}

function lineFor(edit) {
  const answers = edit.problem.asks ? answersTo(edit) : [];
  return line(`${edit.label}: ${edit.problem.words}`, ...answers);
}

function line(...parts) {
  const element = document.createElement("div");
  element.append(...parts);
  return element;
}

function answersTo({ id, text }) {
  const cell = document.getElementById(id);
  if (!cell) return [];
  return [button(`Yes, ${text}`, () => confirmAmount(cell)), button("No, retype it", () => retype(cell))];
}

function button(label, action) {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  element.addEventListener("click", action);
  return element;
}

function confirmAmount(cell) {
  outbox.send({ ...editOf(cell), sure: true });
}

function retype(cell) {
  cell.focus();
  takeBack(cell);
}

function leave(cell) {
  if (outbox.draft?.id !== cell.id) return;
  const isUnchanged = cell.value === cell.dataset.saved && !outbox.edits.has(cell.id);
  if (isUnchanged) outbox.dropDraft();
  else outbox.send(editOf(cell));
}

function fill(cell, amount) {
  if (!amount) return;
  cell.value = amount;
  outbox.type(editOf(cell));
}

function move(cell, step) {
  leave(cell);
  const next = cells[cells.indexOf(cell) + step] ?? cell;
  next.focus();
  next.select();
}

function payInFull(cell) {
  fill(cell, cell.dataset.due);
  move(cell, 1);
}

function payOneWeek(cell) {
  fill(cell, cell.dataset.fee);
  move(cell, 1);
}

function enter(cell) {
  const problem = outbox.latest(cell.id)?.problem;
  if (problem?.asks) confirmAmount(cell);
  else if (problem) outbox.type(editOf(cell));
  move(cell, 1);
}

function takeBack(cell) {
  outbox.dropDraft();
  if (outbox.edits.get(cell.id)?.problem) outbox.discard(cell.id);
  changed({});
}

const KEYS = {
  f: payInFull,
  "+": payInFull,
  w: payOneWeek,
  "*": payOneWeek,
  enter,
  escape: takeBack,
  arrowdown: (cell) => move(cell, 1),
  arrowup: (cell) => move(cell, -1),
};

/** After a digit, + and * are part of the amount, as in 12+8. */
function isPartOfAmount({ key, target }) {
  return "+*".includes(key) && target.selectionStart > 0;
}

form.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || !cells.includes(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isPartOfAmount(event)) return;
  event.preventDefault();
  action(event.target);
});
form.addEventListener("click", ({ target }) => {
  if (!target.matches("td button")) return;
  const cell = target.closest("td").querySelector("input");
  if (cells.includes(document.activeElement)) leave(document.activeElement); // a tap on a button may not move the focus
  fill(cell, cell.dataset.due);
  // On a touch screen, moving on would raise the keyboard.
  if (matchMedia("(pointer: fine)").matches) move(cell, 1);
  else leave(cell);
});
form.addEventListener("input", ({ target }) => outbox.type(editOf(target)));
form.addEventListener("focusout", ({ target }) => leave(target));
form.addEventListener("submit", (event) => event.preventDefault());

for (const cell of cells) cell.dataset.saved = cell.defaultValue;
outbox.resume();
// A refused envelope whose payer has gone from the page has no box in which to discard it.
for (const { id } of outbox.refused) {
  if (!document.getElementById(id)) outbox.discard(id);
}
const first = cells.find((cell) => !cell.value && cell.dataset.due) ?? cells[0];
first?.focus();
first?.select();
