// The recap grid's markup: a card for each match, with a cell for each bowler's game and notes under each team.
// A cell's id names its bowler and game, so what is typed follows the bowler through any change of lineup.

export const grid = document.getElementById("grid");

export function cellsOf(root) {
  return [...root.querySelectorAll("[data-at]")];
}

export function cardOf(url) {
  return grid.querySelector(`[data-url="${url}"]`);
}

export function parseCard(html) {
  return new DOMParser().parseFromString(html, "text/html").body;
}

/** Bring a card up to date. While its cells are the same they stay in the page, which keeps a phone's keyboard up. */
export function updateCard(card, { html, version }) {
  const fresh = parseCard(html);
  const layout = (root) => [root.children.length, ...cellsOf(root).map((cell) => cell.id)].join();
  card.dataset.version = version;
  if (layout(card) === layout(fresh)) updateChildren(card, fresh);
  else replaceKeepingCursor(card, fresh);
}

function updateChildren(element, fresh) {
  const sources = [...fresh.children];
  [...element.children].forEach((child, index) => {
    const source = sources[index];
    if (child.matches(".notes, #known-people, .known-chosen")) return;
    if (child.matches("input")) updateCell(child, source);
    else if (child.querySelector("input")) updateAroundCells(child, source);
    else if (!child.isEqualNode(source)) child.replaceWith(source);
  });
}

function updateAroundCells(element, fresh) {
  element.className = fresh.className;
  updateChildren(element, fresh);
}

function updateCell(cell, source) {
  Object.assign(cell.dataset, source.dataset);
  cell.placeholder = source.placeholder;
  if (source.pattern) cell.pattern = source.pattern;
}

function replaceKeepingCursor(card, fresh) {
  const old = card.contains(document.activeElement) ? document.activeElement : null;
  const { selectionStart, selectionEnd } = old ?? {};
  card.dataset.redrawing = "yes"; // the cell loses the focus as it goes, which is not the clerk leaving it
  card.replaceChildren(...fresh.childNodes);
  const same = old?.id && document.getElementById(old.id);
  if (same) {
    same.value = old.value;
    same.focus({ preventScroll: true });
    same.setSelectionRange(selectionStart, selectionEnd);
  }
  delete card.dataset.redrawing;
}

/** Show in each cell what is unsaved there, or else what the server holds. */
export function drawCells(outbox, savedIn) {
  for (const cell of cellsOf(grid)) {
    const edit = outbox.latest(cell.id);
    const text = edit ? edit.text : savedIn(cell);
    cell.setAttribute("aria-invalid", Boolean(edit?.problem));
    if (cell.value === text) continue;
    cell.value = text;
    if (cell === document.activeElement) cell.select();
  }
}

/** Under each team, why its cells are not saved, which saved ones look like slips, and who has just joined it. */
export function drawNotes(outbox, joined) {
  for (const notes of grid.querySelectorAll(".notes")) {
    const team = notes.closest(".team");
    const { url } = notes.closest(".grid-match").dataset;
    const isHere = (edit) => edit.url === url && edit.at[0] === team.dataset.side;
    const refused = outbox.refused.filter(isHere);
    const queried = cellsOf(team).filter((cell) => cell.dataset.query && !outbox.edits.has(cell.id));
    const lines = [
      ...refused.filter((edit) => !edit.problem.awaitsForm && !outbox.edits.has(edit.nameId)).map(refusalNote),
      ...queried.map((cell) => note("warn", cell.dataset.query)),
      ...[...joined.values()].filter(isHere).map(joinedNote),
    ];
    if (lines.map((line) => line.textContent).join("") !== notes.textContent) notes.replaceChildren(...lines);
  }
}

function note(style, words) {
  return Object.assign(document.createElement("p"), { className: `notice ${style}`, textContent: words });
}

function refusalNote({ id, label, text, problem }) {
  const line = note("error", `${label}: ${text || "clearing it"} is not saved. ${problem.words} `);
  for (const name of problem.names ?? []) {
    const choice = button(`Use ${name}`, "use", id);
    choice.dataset.meant = name;
    line.append(choice, " ");
  }
  for (const [who, words] of problem.people ?? []) {
    const choice = button(`Use ${words}`, "use", id);
    choice.dataset.who = who;
    line.append(choice, " ");
  }
  if (problem.button) line.append(button(problem.button, "send", id), " ");
  line.append(button("Discard", "discard", id));
  return line;
}

function joinedNote({ id, name }) {
  const line = note("joined", `${name} has joined the team. `);
  line.append(button("No, only a substitute", "substitute", id));
  return line;
}

function button(words, does, id) {
  const element = Object.assign(document.createElement("button"), { textContent: words });
  Object.assign(element.dataset, { does, edit: id });
  return element;
}
