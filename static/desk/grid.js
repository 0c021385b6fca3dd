// The recap grid: each cell is saved as it is left.
import { closeIfFailed, formDialog, isAheadOfForm } from "./dialogs.js";
import { cardOf, cellsOf, drawCells, drawNotes, grid, parseCard, updateCard } from "./grid-cards.js";
import { Outbox } from "../outbox.js";
import { beep, showSaving } from "../post.js";

const NAMED_AT_MOST = 3; // unsaved cells, beside the badge
const outbox = new Outbox({ request, verdict, changed });
const cursor = { id: null, at: null, url: null, was: "" }; // the cell last entered, and what it held then
let openedForm = null; // the link to the form that is open
let savedForm = null; // { url, place }, from a form's saving until its card is redrawn
const heldKeys = []; // typed from a form's opening until then. If the form is not saved, they wait for the clerk

// Saving

function editOf(cell) {
  const { at, bowler } = cell.dataset;
  const { url } = cell.closest(".grid-match").dataset;
  const was = cell.id === cursor.id ? cursor.was : cell.dataset.was;
  return { id: cell.id, label: cell.getAttribute("aria-label"), text: cell.value, was, at, bowler, url };
}

function request({ url, at, bowler, text, was, sure }) {
  return [url, { at, bowler, text, was, sure: sure ? "yes" : "" }];
}

function verdict(edit, answer) {
  const cell = cellsOf(parseCard(answer.html)).find((each) => each.id === edit.id);
  const now = cell ? cell.dataset.was : edit.was;
  if (answer.changed) return { now, problem: { words: answer.changed, button: "Use mine" } };
  if (answer.question) return { now, problem: { words: answer.question, button: answer.button, sure: true } };
  if (answer.ask_first) return { now: edit.was, problem: { words: answer.ask_first, awaitsForm: true } };
  return { now, problem: answer.refusal && { words: answer.refusal } };
}

function changed({ edit, answer, problem }) {
  if (answer) takeCard(edit.url, answer);
  const cell = edit && document.getElementById(edit.id);
  if (cell && cell.id === cursor.id) cursor.was = cell.dataset.was;
  if (problem || cell?.dataset.query) beep();
  draw();
}

function leave(cell) {
  if (outbox.draft?.id !== cell.id) return;
  const isUnchanged = cell.value === cell.dataset.saved && !outbox.edits.has(cell.id);
  if (isUnchanged) outbox.dropDraft();
  else outbox.send(editOf(cell));
}

// Drawing

function draw() {
  drawCells(outbox);
  drawNotes(outbox);
  drawHeldKeys();
  const { waiting, refused, trouble } = outbox;
  if (waiting.length) showSaving(trouble ?? "sending", waiting.length);
  else showSaving(refused.length ? "refused" : "saved");
  const names = refused.slice(0, NAMED_AT_MOST).map((edit) => edit.label);
  if (refused.length > NAMED_AT_MOST) names.push(`${refused.length - NAMED_AT_MOST} more`);
  document.getElementById("problems").textContent = refused.length ? `Not saved: ${names.join("; ")}` : "";
}

function drawHeldKeys() {
  const notice = document.getElementById("held");
  const typed = heldKeys.map(({ key }) => ({ Enter: " ", Backspace: "⌫" })[key] ?? key).join("");
  notice.hidden = !heldKeys.length || Boolean(savedForm) || formDialog.hasAttribute("open");
  notice.querySelector("b").textContent = typed;
}

/** Take in the server's card. If the cursor's bowler has gone from it, the cursor goes to whoever has that place. */
function takeCard(url, answer) {
  const card = cardOf(url);
  if (!card) return;
  const hadCursor = card.contains(document.activeElement) && document.activeElement.matches("[data-at]");
  updateCard(card, answer);
  if (hadCursor && !document.getElementById(cursor.id)) {
    if (outbox.draft) outbox.refuse(outbox.draft, { words: "The lineup has just changed." });
    outbox.dropDraft();
    cursorCell()?.focus({ preventScroll: true });
  }
  if (!card.querySelector("[data-asks]")) resendAwaitingForm(url);
}

function resendAwaitingForm(url) {
  for (const edit of outbox.refused) {
    if (edit.url === url && edit.problem.awaitsForm) outbox.send(edit);
  }
}

/** Read a card again. Keys that are held for it then go in. */
function refresh(url) {
  outbox.read(url, (answer) => {
    if (answer) takeCard(url, answer);
    if (savedForm?.url === url && !outbox.reads.has(url)) resumeAfterForm();
  });
}

// The cursor and the keys

function cursorCell() {
  const samePlace = cardOf(cursor.url)?.querySelector(`[data-at="${cursor.at}"]`);
  return document.getElementById(cursor.id) ?? samePlace;
}

function isEmpty(cell) {
  return !cell.value && !outbox.latest(cell.id);
}

function move(cell, key, step) {
  const gameOf = (each) => each.dataset.at.split(".")[1];
  const line = cellsOf(grid).filter((each) => key === "Enter" || gameOf(each) === gameOf(cell));
  // A score typed into a vacancy is most likely the next bowler's. Going on would put the rest on the wrong bowlers.
  const isWrongForVacancy = cell.validity.patternMismatch;
  if (cell.pattern && !isWrongForVacancy) takeBack(cell);
  leave(cell);
  if (key === "Enter" && isWrongForVacancy) cell.select();
  else line[line.indexOf(cell) + step]?.focus();
}

/** Forget what is being typed in a cell, or was refused there. */
function takeBack(cell) {
  outbox.dropDraft();
  if (outbox.edits.get(cell.id)?.problem) outbox.discard(cell.id);
  cursor.was = cell.dataset.was;
  draw();
}

/** Returns whether the key is one of the grid's own. */
function press(cell, { key, shiftKey }) {
  const step = { Enter: shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[key];
  if (step) move(cell, key, step);
  if (key === "Escape") takeBack(cell);
  return Boolean(step);
}

grid.addEventListener("focusin", ({ target }) => {
  if (!target.dataset.at || target.closest("[data-redrawing]")) return;
  const { at, was } = target.dataset;
  Object.assign(cursor, { id: target.id, at, was, url: target.closest(".grid-match").dataset.url });
  target.select();
});
grid.addEventListener("input", ({ target }) => outbox.type(editOf(target)));
grid.addEventListener("focusout", ({ target }) => {
  if (target.dataset.at && !target.closest("[data-redrawing]")) leave(target);
});
grid.addEventListener("keydown", (event) => {
  if (event.target.dataset.at && press(event.target, event)) event.preventDefault();
});
grid.addEventListener("click", ({ target }) => {
  const edit = outbox.edits.get(target.dataset.edit);
  if (!edit?.problem) return;
  if (target.dataset.does === "send") outbox.send({ ...edit, sure: edit.problem.sure });
  else outbox.discard(edit.id);
  draw();
  cursorCell()?.focus({ preventScroll: true });
});

// Forms

grid.addEventListener("click", ({ target }) => {
  openedForm = target.closest("a:not([data-page])") ?? openedForm;
  if (openedForm?.isConnected) openedForm.dataset.card = openedForm.closest(".grid-match").dataset.url;
});

addEventListener("saved", () => {
  const { card: url, place } = openedForm.dataset;
  savedForm = { url, place };
  refresh(url);
});

// A form that is cancelled leaves the cursor where it was.
formDialog.addEventListener("close", () => {
  if (savedForm) return;
  if (!document.activeElement.dataset.at) cursorCell()?.focus();
  draw();
});

// A name that was typed before its form came goes into the form.
formDialog.addEventListener("htmx:afterSettle", ({ detail }) => {
  const field = formDialog.querySelector("input[list]");
  if (detail.requestConfig.verb !== "get" || !field || !/^[^\d]$/.test(heldKeys[0]?.key ?? "")) return;
  while (heldKeys.length) {
    const { key } = heldKeys.shift();
    if (key === "Enter") return formDialog.querySelector(".primary").click();
    field.value = key === "Backspace" ? field.value.slice(0, -1) : field.value + key;
  }
});

document.getElementById("held").addEventListener("click", ({ target }) => {
  if (!target.dataset.do) return;
  if (target.dataset.do === "discard-held") heldKeys.length = 0;
  cursorCell()?.focus();
  enterHeldKeys();
});

addEventListener("keydown", holdKey, { capture: true });

function holdKey(event) {
  const isTyping = event.key?.length === 1 || ["Enter", "Backspace"].includes(event.key);
  if (!isTyping || event.ctrlKey || event.metaKey) return;
  const isBehindHeldKeys = heldKeys.length > 0 && event.target.matches("[data-at]");
  if (!savedForm && !isBehindHeldKeys && !isAheadOfForm(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // Enter pressed twice on a form must not skip the first cell.
  if (heldKeys.length || !["Enter", " "].includes(event.key)) heldKeys.push(event);
  closeIfFailed();
  drawHeldKeys();
}

/** After a form about one place, the cursor goes to that place's first empty cell. Otherwise it goes back. */
function resumeAfterForm() {
  const { url, place } = savedForm;
  savedForm = null;
  draw();
  const empty = cellsOf(cardOf(url)).filter(isEmpty);
  const opened = empty.filter((cell) => cell.dataset.place === place);
  const substitutes = opened.filter((cell) => cell.dataset.bowler !== openedForm.textContent.trim());
  const back = cursor.url === url || place ? cursorCell() : null;
  (substitutes[0] ?? opened[0] ?? back ?? empty[0] ?? cursorCell())?.focus();
  enterHeldKeys();
}

function enterHeldKeys() {
  if (document.activeElement.dataset.at) heldKeys.splice(0).forEach(replay);
  draw();
}

function replay(event) {
  const cell = document.activeElement;
  if (!cell.dataset.at || press(cell, event)) return;
  const typed = outbox.draft?.id === cell.id ? cell.value : "";
  cell.value = event.key === "Backspace" ? typed.slice(0, -1) : typed + event.key;
  outbox.type(editOf(cell));
}

// Live updates. The stream says only what has changed, and each card is then read in its turn among the edits.

let latestVersions = null;

document.getElementById("versions").addEventListener("fragment", (event) => {
  event.preventDefault();
  const versions = JSON.parse(event.detail);
  const matchesMoved = JSON.stringify(versions.cards) !== JSON.stringify(latestVersions?.cards);
  const onlyLeagueMoved = !matchesMoved && versions.league !== latestVersions.league; // a roster, say
  latestVersions = versions;
  for (const card of grid.querySelectorAll(".grid-match")) {
    if (onlyLeagueMoved || versions.cards[card.dataset.url] !== card.dataset.version) refresh(card.dataset.url);
  }
});

outbox.resume();
for (const card of grid.querySelectorAll(".grid-match")) {
  if (!card.querySelector("[data-asks]")) resendAwaitingForm(card.dataset.url);
}
cellsOf(grid).find(isEmpty)?.focus();
