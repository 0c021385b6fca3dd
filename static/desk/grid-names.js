// Names typed into the grid's vacant places. A name is an edit like any other, so it is as safe offline.
//
// Scores typed behind a name that is not saved yet carry its `nameId`. When the name is saved, the row's cells get
// their bowler's ids, and those scores move with them.
import { cardOf, cellsOf } from "./grid-cards.js";

const NOT_BOWLED = "|"; // what the server holds in a new bowler's game
const LEFT_VACANT = /^\s*(v|vac|vacant|vacancy|v\s*\d+)?\s*$/i;

export function isName(cell) {
  return "name" in cell.dataset;
}

/** Whether a name's cell says that nobody has the place. */
export function isLeftVacant(cell) {
  return LEFT_VACANT.test(cell.value);
}

/** The name that waits to be saved in that score's row, if one does. */
export function waitingName(cell, outbox) {
  const nameCell = cell.closest("tr").querySelector("[data-name]");
  const name = nameCell && nameCell !== cell && outbox.edits.get(nameCell.id);
  return name && /\p{L}.*\p{L}/u.test(name.text) ? name : undefined;
}

/** What a score's edit says of itself while it is behind that name. */
export function behind(name, cell) {
  const label = `${name.text}, game ${cell.dataset.at.split(".")[1]}`;
  return { nameId: name.id, bowler: name.text, was: NOT_BOWLED, label };
}

/** A name has been saved and its card redrawn: hand what was typed behind it to the bowler's own cells. */
export function followName(name, outbox) {
  const cells = cellsOf(cardOf(name.url)).filter((cell) => !isName(cell));
  function handedOver(edit) {
    const cell = cells.find((each) => each.dataset.at === edit.at);
    if (!cell) return edit;
    return { ...edit, id: cell.id, bowler: cell.dataset.bowler, label: cell.getAttribute("aria-label"), nameId: null };
  }
  for (const edit of [...outbox.edits.values()].filter((each) => each.nameId === name.id)) {
    outbox.discard(edit.id);
    outbox.put({ ...handedOver(edit), problem: null });
  }
  if (outbox.draft?.nameId !== name.id) return;
  const draft = handedOver(outbox.draft);
  outbox.dropDraft();
  outbox.type(draft);
}
