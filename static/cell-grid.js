// A page of boxes that each save as they are left: the payments grid, and the pots' entries and payouts.
// A box is sent as all that it should hold, so sending it again is harmless. Its data-saved is what the server holds.
import { Outbox } from "./outbox.js";

const TROUBLES = {
  offline: "The server is not answering. They are kept in this browser, which goes on trying.",
  fault: "The server has a fault. They are kept in this browser, which goes on trying.",
  "shut-out": "Sign in again in another tab, then come back to this one.",
};

export class CellGrid {
  /**
   * - selector: which inputs inside `element` are its cells.
   * - fields(edit): what to post to this page's address.
   * - savedIn(answer, id): what the server now holds in that cell.
   * - take(answer): show the rest of an answer, which has the whole night, since another clerk may be working too.
   * - actionFor(event): what a key does to its cell, for keys other than Enter and Esc.
   * - moveOn(cell): where Enter goes next.
   * - drawn(): called whenever the cells have been brought up to date.
   */
  constructor(element, { selector, fields, savedIn, take, actionFor, moveOn, drawn = () => {} }) {
    Object.assign(this, { element, selector, savedIn, take, actionFor, moveOn, drawn });
    this.outbox = new Outbox({
      request: (edit) => [location.pathname, { ...fields(edit), was: edit.was, sure: edit.sure ? "yes" : "" }],
      verdict: (edit, answer) => ({
        now: savedIn(answer, edit.id),
        problem: answer.error && { words: answer.error, asks: answer.asks },
      }),
      changed: ({ answer }) => this.show(answer),
    });
  }

  /** Listen to the clerk, and take up what an earlier visit left unsaved. */
  start() {
    const { element, outbox } = this;
    element.addEventListener("keydown", (event) => this.onKey(event));
    element.addEventListener("input", ({ target }) => target.matches(this.selector) && outbox.type(editOf(target)));
    element.addEventListener("focusout", ({ target }) => this.leave(target));
    for (const cell of this.cells) cell.dataset.saved = cell.defaultValue;
    outbox.resume();
    // A refused edit whose line has gone from the page has no box in which to discard it.
    for (const { id } of outbox.refused) {
      if (!document.getElementById(id)) outbox.discard(id);
    }
  }

  get cells() {
    return [...this.element.querySelectorAll(this.selector)];
  }

  show(answer) {
    if (answer) {
      this.take(answer);
      for (const cell of this.cells) cell.dataset.saved = this.savedIn(answer, cell.id);
    }
    for (const row of this.element.querySelectorAll(".waiting")) row.classList.remove("waiting");
    for (const cell of this.cells) this.drawCell(cell);
    this.drawTrouble();
    this.drawn();
  }

  drawCell(cell) {
    const sent = this.outbox.edits.get(cell.id);
    const text = this.outbox.latest(cell.id)?.text ?? cell.dataset.saved;
    cell.setAttribute("aria-invalid", Boolean(sent?.problem));
    if (sent && !sent.problem) cell.closest("tr").classList.add("waiting");
    if (cell.value === text) return;
    cell.value = text;
    if (cell === document.activeElement) cell.select();
  }

  drawTrouble() {
    const { refused, waiting, trouble: state } = this.outbox;
    const trouble = document.getElementById("trouble");
    const lines = refused.map((edit) => line(`${edit.label}: ${edit.problem.words}`, ...this.answersTo(edit)));
    if (state && waiting.length) lines.unshift(line(`${waiting.length} not saved yet. ${TROUBLES[state]}`));
    if (refused.some(({ problem }) => !problem.asks))
      lines.push(line("In a red box, Enter sends it again and Esc discards it."));
    const words = lines.map((each) => each.textContent).join("");
    if (trouble.textContent === words) return; // a button that is being pressed must stay the same button
    trouble.replaceChildren(...lines);
    trouble.hidden = !lines.length;
  }

  answersTo({ id, text, problem }) {
    const cell = () => document.getElementById(id);
    if (!problem.asks || !cell()) return [button("Discard it", () => this.takeBack(id))];
    const retype = () => {
      cell().focus();
      this.takeBack(id);
    };
    return [button(`Yes, ${text}`, () => this.confirm(cell())), button("No, retype it", retype)];
  }

  onKey(event) {
    const cell = event.target;
    if (!cell.matches(this.selector) || event.ctrlKey || event.metaKey || event.altKey) return;
    const own = { Enter: () => this.enter(cell), Escape: () => this.takeBack(cell.id) };
    const action = own[event.key] ?? this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    action(cell);
  }

  confirm(cell) {
    this.outbox.send({ ...editOf(cell), sure: true });
  }

  enter(cell) {
    const problem = this.outbox.latest(cell.id)?.problem;
    if (problem?.asks) this.confirm(cell);
    else if (problem) this.outbox.type(editOf(cell));
    this.leave(cell);
    this.moveOn(cell);
  }

  takeBack(id) {
    if (this.outbox.draft?.id === id) this.outbox.dropDraft();
    if (this.outbox.edits.get(id)?.problem) this.outbox.discard(id);
    this.show();
  }

  /** Send what has been typed in a cell, if anything has. */
  leave(cell) {
    const { outbox } = this;
    if (outbox.draft?.id !== cell.id) return;
    const isUnchanged = cell.value === cell.dataset.saved && !outbox.edits.has(cell.id);
    if (isUnchanged) outbox.dropDraft();
    else outbox.send(editOf(cell));
  }

  /** Put that in a cell and send it, as a key or a button does. */
  fill(cell, text) {
    if (document.activeElement !== cell) this.leave(document.activeElement); // a tap on a button may not move the focus
    cell.value = text;
    this.outbox.type(editOf(cell));
    this.leave(cell);
  }

  /** Go so many cells on from this one. */
  move(cell, step) {
    const cells = this.cells.filter((each) => each.offsetParent);
    this.leave(cell);
    this.goTo(cells[cells.indexOf(cell) + step] ?? cell);
  }

  goTo(cell) {
    cell?.focus();
    cell?.select();
  }
}

function editOf(cell) {
  const label = cell.getAttribute("aria-label") ?? cell.labels[0].textContent;
  return { id: cell.id, label, text: cell.value, was: cell.dataset.saved };
}

function line(...parts) {
  const element = document.createElement("div");
  element.append(...parts);
  return element;
}

function button(label, action) {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  element.addEventListener("click", action);
  return element;
}
