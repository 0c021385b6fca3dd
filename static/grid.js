// The recap grid: each cell is saved as it is left, one request at a time and in order.
import { beep, pause, post, showSaving } from "./post.js";

const grid = document.getElementById("grid");
const cells = (root = grid) => [...root.querySelectorAll("[data-at]")];
const waiting = []; // { card, at, text, sure }; with no `at`, the card is only read again
const problems = new Map(); // by cell: why what is typed there is not saved

function save(cell, sure = "") {
  if (cell.value === (cell.sent ?? cell.defaultValue) && !sure) return;
  cell.sent = cell.value;
  problems.delete(cell);
  enqueue({ card: cell.closest(".grid-match"), at: cell.dataset.at, text: cell.value, sure });
}

async function enqueue(job) {
  if (waiting.push(job) > 1) return;
  showSaving("sending");
  while (waiting.length) {
    const { card, at, text, sure } = waiting[0];
    const cell = cells(card).find((each) => each.dataset.at === at);
    const { answer, refused, state } = await post(card.dataset.url, at && { at, text, sure, was: cell?.dataset.was ?? "" });
    showSaving(state ?? "sending", waiting.length);
    if (state) {
      await pause();
      continue;
    }
    waiting.shift();
    const problem = refused ?? answer.refusal ?? answer.question;
    if (cell && problem && cell.sent === text) {
      problems.set(cell, { words: problem, question: Boolean(answer?.question) });
      beep();
    }
    if (answer) merge(card, answer.html, cell);
    drawNotes();
  }
}

/** Take in the server's card, leaving alone what is being typed, waiting or refused. */
function merge(card, html, answered) {
  const fresh = new DOMParser().parseFromString(html, "text/html").body;
  const layout = (root) => cells(root).map((cell) => cell.dataset.at + cell.ariaLabel).join();
  if (layout(card) !== layout(fresh) || !cells(card).length) {
    const focused = card.contains(document.activeElement);
    card.replaceChildren(...fresh.childNodes);
    if (focused || document.activeElement === document.body) firstEmpty(card)?.focus({ preventScroll: true });
    return;
  }
  const outputs = fresh.querySelectorAll("[data-out]");
  card.querySelectorAll("[data-out]").forEach((out, index) => out.replaceChildren(...outputs[index].childNodes));
  const theirs = cells(fresh);
  cells(card).forEach((cell, index) => {
    const { defaultValue, placeholder, dataset } = theirs[index];
    const queued = waiting.some((job) => job.card === card && job.at === cell.dataset.at);
    const busy = queued || problems.has(cell) || cell.value !== (cell.sent ?? cell.defaultValue);
    if (busy && cell !== answered) return;
    if (dataset.query && cell === answered && !busy) beep();
    Object.assign(cell.dataset, { was: dataset.was, query: dataset.query });
    Object.assign(cell, { defaultValue, placeholder });
    if (busy) return;
    cell.sent = null;
    if (cell.value === defaultValue) return;
    cell.value = defaultValue;
    if (cell === document.activeElement) cell.select();
  });
}

function drawNotes() {
  for (const notes of grid.querySelectorAll(".notes")) {
    const lines = cells(notes.closest(".team")).flatMap((cell) => {
      const problem = problems.get(cell);
      cell.ariaInvalid = Boolean(problem);
      if (!problem && !cell.dataset.query) return [];
      const line = Object.assign(document.createElement("p"), { className: `notice ${problem ? "error" : "warn"}` });
      line.append(problem ? `${cell.ariaLabel}, not saved: ${problem.words} ` : cell.dataset.query);
      if (problem?.question) line.append(Object.assign(document.createElement("button"), { textContent: "Replace", onclick: () => save(cell, "yes") }));
      return [line];
    });
    if (lines.map((line) => line.textContent).join("") !== notes.textContent) notes.replaceChildren(...lines);
  }
  const unsaved = cells().filter((cell) => problems.has(cell));
  if (!waiting.length) showSaving(unsaved.length ? "refused" : "saved");
  document.getElementById("problems").textContent = unsaved.length ? `Not saved: ${unsaved.map((cell) => cell.ariaLabel).join("; ")}` : "";
}

const firstEmpty = (root) => cells(root).find((cell) => !cell.value);

grid.addEventListener("focusin", ({ target }) => target.select?.());
grid.addEventListener("focusout", ({ target }) => target.dataset.at && save(target));
grid.addEventListener("keydown", (event) => {
  const { target, key, shiftKey } = event;
  const step = { Enter: shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[key];
  if (!target.dataset.at) return;
  if (key === "Escape") {
    Object.assign(target, { value: target.defaultValue, sent: null }).select();
    problems.delete(target);
    drawNotes();
  }
  if (!step) return;
  event.preventDefault();
  const game = (cell) => cell.dataset.at.split(".")[1];
  const line = cells().filter((cell) => key === "Enter" || game(cell) === game(target));
  // A score typed into a vacancy is most likely the next bowler's. Going on would put the rest on the wrong bowlers.
  if (target.pattern && !target.validity.patternMismatch) target.value = target.defaultValue;
  save(target);
  if (key === "Enter" && target.validity.patternMismatch) return target.select();
  line[line.indexOf(target) + step]?.focus();
});

let opened; // the card whose form is open
grid.addEventListener("click", ({ target }) => (opened = target.closest(".grid-match")));
addEventListener("saved", () => enqueue({ card: opened }));
addEventListener("beforeunload", (event) => {
  if (document.activeElement.dataset.at) save(document.activeElement);
  if (waiting.length || problems.size) event.preventDefault();
});
drawNotes();
firstEmpty(grid)?.focus();
