// The recap grid: each cell is saved as it is left.
import { closeIfFailed, formDialog, isAheadOfForm } from "./dialogs.js";
import { cardOf, cellsOf, drawCells, drawNotes, grid, parseCard, updateCard } from "./grid-cards.js";
import { behind, followName, isLeftVacant, isName, waitingName } from "./grid-names.js";
import { Outbox, spelled } from "../outbox.js";
import { beep, showSaving } from "../post.js";

const NAMED_AT_MOST = 3; // unsaved cells, beside the badge
const outbox = new Outbox({ request, verdict, changed });
const cursor = { id: null, at: null, url: null, was: "" }; // the cell last entered, and what it held then
let openedForm = null; // the link to the form that is open
let savedForm = null; // { url, place }, from a form's saving until its card is redrawn
const joined = new Map(); // by their name's cell: those whom this page has just put on a team
let leavingFor = null; // the address to go to, once everything is saved

// Saving

function editOf(cell) {
  const { at, bowler } = cell.dataset;
  const { url } = cell.closest(".grid-match").dataset;
  const was = cell.id === cursor.id ? cursor.was : cell.dataset.was;
  const edit = { id: cell.id, label: cell.getAttribute("aria-label"), text: cell.value, was, at, bowler, url };
  if (isName(cell)) return { ...edit, isName: true, who: cell.parentElement.querySelector("[name=who]")?.value };
  edit.proof = grid.dataset.proof; // with it, a phone's total reaches the secretary even after the match is final
  const name = waitingName(cell, outbox);
  return name ? { ...edit, ...behind(name, cell) } : edit;
}

/** What a cell shows while nothing is typed in it. A vacancy's score goes as soon as its place has a name. */
function savedIn(cell) {
  return waitingName(cell, outbox) ? "" : cell.dataset.saved;
}

function request({ url, at, bowler, text, was, sure, isName, who, proof = "" }) {
  return [url, { at, bowler, text, was, sure: sure ?? "", is_name: isName ? "yes" : "", who: who ?? "", proof }];
}

function verdict(edit, answer) {
  if (answer.reason === "final") {
    const words = answer.reported ? "The secretary has been sent it, and can put it in." : "Show it to the desk.";
    const problem = { words: `The match is final. ${words}`, button: "Try again", reported: answer.reported };
    return { now: edit.was, problem };
  }
  const cell = cellsOf(parseCard(answer.html)).find((each) => each.id === edit.id);
  const now = cell && !edit.nameId ? cell.dataset.was : edit.was;
  if (answer.changed) return { now, problem: { words: answer.changed, button: "Use mine" } };
  if (answer.question) {
    return {
      now,
      problem: {
        words: answer.question,
        button: answer.button,
        names: answer.names,
        people: answer.people,
        sure: answer.question, // a yes holds only for the question that was shown
      },
    };
  }
  if (answer.ask_first) return { now: edit.was, problem: { words: answer.ask_first, awaitsForm: true } };
  return { now, problem: answer.refusal && { words: answer.refusal } };
}

function changed({ edit, answer, problem }) {
  if (answer?.html) takeCard(edit.url, answer, edit.isName && !problem ? edit : null);
  if (answer?.joined) joined.set(edit.id, { ...edit, name: answer.joined });
  const cell = edit && document.getElementById(edit.id);
  if (cell && cell.id === cursor.id) cursor.was = cell.dataset.was;
  if (problem || cell?.dataset.query) beep();
  draw();
  if (problem || outbox.trouble) leavingFor = null;
  if (leavingFor && !outbox.edits.size) location.assign(leavingFor);
}

function leave(cell) {
  if (outbox.draft?.id !== cell.id) return;
  if (isName(cell) && isLeftVacant(cell)) return takeBack(cell);
  const isUnchanged = cell.value === savedIn(cell) && !outbox.edits.has(cell.id);
  if (isUnchanged) outbox.dropDraft();
  else outbox.send(editOf(cell));
}

// Drawing

function draw() {
  drawCells(outbox, savedIn);
  drawNotes(outbox, joined);
  drawHeldKeys();
  const { waiting, refused, trouble } = outbox;
  if (waiting.length) showSaving(trouble ?? "sending", waiting.length);
  else if (refused.length && trouble === "shut-out") showSaving(trouble);
  else showSaving(refused.length ? "refused" : "saved");
  const names = refused.slice(0, NAMED_AT_MOST).map((edit) => edit.label);
  if (refused.length > NAMED_AT_MOST) names.push(`${refused.length - NAMED_AT_MOST} more`);
  document.getElementById("problems").textContent = refused.length ? `Not saved: ${names.join("; ")}` : "";
}

function drawHeldKeys() {
  const notice = document.getElementById("held");
  notice.hidden = !outbox.heldKeys.length || Boolean(savedForm) || formDialog.hasAttribute("open");
  notice.querySelector("b").textContent = spelled(outbox.heldKeys);
}

/** Take in the server's card. If the cursor's bowler has gone from it, the cursor goes to whoever has that place. */
function takeCard(url, answer, savedName) {
  const card = cardOf(url);
  if (!card) return;
  const hadCursor = card.contains(document.activeElement) && document.activeElement.matches("[data-at]");
  updateCard(card, answer);
  if (savedName) followName(savedName, outbox);
  if (hadCursor && !document.getElementById(cursor.id)) {
    const hasFollowed = outbox.draft && document.getElementById(outbox.draft.id);
    if (outbox.draft && !hasFollowed) outbox.refuse(outbox.draft, { words: "The lineup has just changed." });
    if (!hasFollowed) outbox.dropDraft();
    drawCells(outbox, savedIn);
    const cell = cursorCell();
    cell?.focus({ preventScroll: true });
    if (hasFollowed) cell?.setSelectionRange(cell.value.length, cell.value.length);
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
    if (answer?.html) takeCard(url, answer);
    if (savedForm?.url === url && !outbox.reads.has(url)) resumeAfterForm();
  });
}

// The cursor and the keys

function cursorCell() {
  const samePlace = cardOf(cursor.url)?.querySelector(`[data-at="${cursor.at}"]:not([data-name])`);
  return document.getElementById(cursor.id) ?? samePlace;
}

function isEmpty(cell) {
  return !cell.value && !outbox.latest(cell.id);
}

/** In a team that has bowlers, a vacancy may well stay one, so the cursor does not start there. */
function isNextToType(cell) {
  const hasBowlers = () => cellsOf(cell.closest(".team")).some((each) => !isName(each) && !each.pattern);
  return isEmpty(cell) && !(isName(cell) && hasBowlers());
}

function move(cell, key, step) {
  const columnOf = (each) => (isName(each) ? "name" : each.dataset.at.split(".")[1]);
  const line = cellsOf(grid).filter((each) => key === "Enter" || columnOf(each) === columnOf(cell));
  // A score typed into a vacancy is most likely the next bowler's. Going on would put the rest on the wrong bowlers.
  const isVacancy = cell.pattern && !waitingName(cell, outbox);
  const isWrongForVacancy = isName(cell) ? /^\s*\d/.test(cell.value) : isVacancy && cell.validity.patternMismatch;
  // A name that is left vacant stands for its first game too, so a vacant row takes as many keys as any other.
  const skipsGame = key === "Enter" && step > 0 && isName(cell) && isLeftVacant(cell);
  if (isVacancy && !isWrongForVacancy) takeBack(cell);
  leave(cell);
  if (key === "Enter" && isWrongForVacancy) cell.select();
  else line[line.indexOf(cell) + (skipsGame ? 2 : step)]?.focus();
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
  const { does, edit: id, meant, who } = target.dataset;
  const edit = outbox.edits.get(id);
  if (does === "substitute") {
    outbox.send({ ...joined.get(id), text: `${joined.get(id).name} (sub)` });
    joined.delete(id);
  } else if (!edit?.problem) return;
  else if (does === "send") outbox.send({ ...edit, sure: edit.problem.sure });
  else if (does === "use" && who) outbox.send({ ...edit, who });
  else if (does === "use") outbox.send({ ...edit, text: /\bsub\b/i.test(edit.text) ? `${meant} (sub)` : meant });
  else outbox.discard(id);
  draw();
  cursorCell()?.focus({ preventScroll: true });
});

// A link that leads on from the grid waits for the last cell, which is sent as the link takes the focus.
addEventListener("click", (event) => {
  const link = event.target.closest("a[data-when-saved]");
  if (!link) return;
  if (document.activeElement.dataset.at) leave(document.activeElement);
  if (!outbox.waiting.length) return;
  event.preventDefault();
  leavingFor = link.href;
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
  const field = formDialog.querySelector("input[name=bowler], input[name=pacer]");
  if (detail.requestConfig.verb !== "get" || !field || !/^[^\d]$/.test(outbox.heldKeys[0]?.key ?? "")) return;
  while (outbox.heldKeys.length) {
    const [{ key }, ...rest] = outbox.heldKeys;
    outbox.hold(rest);
    if (key === "Enter") return formDialog.querySelector(".primary").click();
    field.value = key === "Backspace" ? field.value.slice(0, -1) : field.value + key;
  }
});

document.getElementById("held").addEventListener("click", ({ target }) => {
  if (!target.dataset.do) return;
  if (target.dataset.do === "discard-held") outbox.hold([]);
  cursorCell()?.focus();
  enterHeldKeys();
});

addEventListener("keydown", holdKey, { capture: true });

/** Keys are held from a form's opening until its card is redrawn. If it is not saved, they wait for the clerk. */
function holdKey(event) {
  const { heldKeys } = outbox;
  const { key, shiftKey } = event;
  const isTyping = key?.length === 1 || ["Enter", "Backspace"].includes(key);
  if (!isTyping || event.ctrlKey || event.metaKey) return;
  const isBehindHeldKeys = heldKeys.length > 0 && event.target.matches("[data-at]");
  if (!savedForm && !isBehindHeldKeys && !isAheadOfForm(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // Enter pressed twice on a form must not skip the first cell.
  if (heldKeys.length || !["Enter", " "].includes(key)) outbox.hold([...heldKeys, { key, shiftKey }]);
  closeIfFailed();
  drawHeldKeys();
}

/** After a form about one place, the cursor goes to that place's first empty cell. Otherwise it goes back. */
function resumeAfterForm() {
  const { url, place } = savedForm;
  savedForm = null;
  draw();
  const empty = cellsOf(cardOf(url)).filter(isNextToType);
  const opened = empty.filter((cell) => cell.dataset.place === place);
  const substitutes = opened.filter((cell) => cell.dataset.bowler !== openedForm.textContent.trim());
  const back = cursor.url === url || place ? cursorCell() : null;
  (substitutes[0] ?? opened[0] ?? back ?? empty[0] ?? cursorCell())?.focus();
  enterHeldKeys();
}

function enterHeldKeys() {
  if (document.activeElement.dataset.at) outbox.takeHeldKeys().forEach(replay);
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
// A phone's keyboard would cover the page before it had been read.
if (!document.body.matches(".totals")) cellsOf(grid).find(isNextToType)?.focus();
