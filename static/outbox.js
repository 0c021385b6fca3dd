// Cells on their way to the server, for the recap grid and the payments grid.
//
// An edit is { id, label, text, was }: the cell, its name, what was typed, and what the server held there when the
// typing began. The server takes the same edit twice as once, and refuses one whose `was` is out of date. Each edit
// stays in this browser's storage until it is saved, since a tab can close without warning.
import { pause, post } from "./post.js";

const PREFIX = "scoresheet-cell:";

function keep(key, edit) {
  try {
    if (edit) localStorage.setItem(PREFIX + key, JSON.stringify(edit));
    else localStorage.removeItem(PREFIX + key);
  } catch (error) {
    console.warn("What is typed is kept in this tab only.", error);
  }
}

/** Every unsaved edit in this browser, oldest first. Each has the `page` that it was typed on, and its `title`. */
export function storedEdits() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage.getItem(key))).sort((a, b) => a.typedAt - b.typedAt);
  } catch (error) {
    console.warn("This browser's storage cannot be read.", error);
    return [];
  }
}

/** Throw away one of `storedEdits`. */
export function forget({ page, id, isDraft }) {
  keep(isDraft ? `${page}:draft:${id}` : `${page}:${id}`, null);
}

/** Note on one of `storedEdits` why it was not saved, so that it is not sent again. */
export function keepRefused(edit, problem) {
  keep(`${edit.page}:${edit.id}`, { ...edit, problem });
}

export class Outbox {
  /**
   * - request(edit): the address and the fields to post.
   * - verdict(edit, answer): { now, problem }, what the server holds in that cell and why the edit was not saved.
   * - changed({ edit, answer, problem }): called after every attempt, and for any other change with nothing.
   */
  constructor({ request, verdict, changed }) {
    Object.assign(this, { request, verdict, changed });
    this.edits = new Map(); // by id: those waiting, and those with a `problem`
    this.draft = null; // the cell that is being typed in
    this.heldKeys = []; // typed at a form, and in no cell yet: { key, shiftKey }
    this.reads = new Map(); // by address: what to do with its answer
    this.trouble = null; // why nothing is getting through: a state of post()
    this.busy = false;
    addEventListener("beforeunload", (event) => {
      if (this.draft || this.edits.size || this.heldKeys.length) event.preventDefault();
    });
  }

  /** Take up what an earlier visit to this page left. A cell that was never left may be half typed, so it waits. */
  resume() {
    for (const edit of storedEdits().filter((each) => each.page === location.pathname)) {
      if (edit.keys) this.heldKeys = edit.keys;
      else if (edit.isDraft) {
        keep(`${edit.page}:draft:${edit.id}`, null);
        this.refuse(edit, { words: "The page closed while this was being typed.", button: "Save it" });
      } else this.edits.set(edit.id, edit);
    }
    this.run();
  }

  get waiting() {
    return [...this.edits.values()].filter((edit) => !edit.problem);
  }

  get refused() {
    return [...this.edits.values()].filter((edit) => edit.problem);
  }

  /** The latest unsaved edit of that cell, if it has one. */
  latest(id) {
    return this.draft?.id === id ? this.draft : this.edits.get(id);
  }

  /** Keep what is being typed, without sending it. */
  type(edit) {
    this.draft = { ...stamped(edit), was: this.latest(edit.id)?.was ?? edit.was, isDraft: true };
    keep(`${location.pathname}:draft:${edit.id}`, this.draft);
  }

  /** Keep those keys, in place of any that were held. */
  hold(keys) {
    this.heldKeys = keys;
    const held = { id: "held", label: "Typed at a form", text: spelled(keys), keys };
    keep(`${location.pathname}:${held.id}`, keys.length ? stamped(held) : null);
  }

  /** The keys that were held, which now are not. */
  takeHeldKeys() {
    const keys = this.heldKeys;
    this.hold([]);
    return keys;
  }

  dropDraft() {
    if (this.draft) keep(`${location.pathname}:draft:${this.draft.id}`, null);
    this.draft = null;
  }

  send(edit) {
    this.put({ ...stamped(edit), was: this.latest(edit.id)?.was ?? edit.was, isDraft: false, problem: null });
    if (this.draft?.id === edit.id) this.dropDraft();
    this.run();
  }

  /** Hold an edit until its clerk deals with it. The problem has `words`, and whatever else the page wants. */
  refuse(edit, problem) {
    this.put({ ...edit, isDraft: false, problem });
  }

  discard(id) {
    this.edits.delete(id);
    keep(`${location.pathname}:${id}`, null);
  }

  /** Read an address in its turn, so that its answer is never older than that of an edit before it. */
  read(url, done) {
    this.reads.set(url, done);
    this.run();
  }

  put(edit) {
    this.edits.set(edit.id, edit);
    keep(`${location.pathname}:${edit.id}`, edit);
  }

  async run() {
    this.changed({});
    if (this.busy) return;
    this.busy = true;
    try {
      while (this.waiting.length || this.reads.size) {
        if (this.reads.size) await this.readNext();
        if (this.waiting.length) await this.sendNext();
      }
    } finally {
      this.busy = false;
    }
  }

  /** Post until the server answers: an edit whose answer was lost may have been saved, and the next builds on it. */
  async exchange(url, fields) {
    for (;;) {
      const result = await post(url, fields);
      this.trouble = result.state ?? null;
      if (!result.state) return result;
      if (result.said?.reason === "final") return { answer: result.said }; // waiting would not change it
      this.changed({});
      await pause();
      if (result.state === "fault") return result;
    }
  }

  async readNext() {
    const [[url, done]] = this.reads;
    this.reads.delete(url);
    const { answer } = await this.exchange(url);
    done(answer);
    this.changed({});
  }

  async sendNext() {
    const [edit] = this.waiting;
    const { answer, refused, state } = await this.exchange(...this.request(edit));
    if (state) return this.sendLast(edit.id);
    const { now, problem } = answer ? this.verdict(edit, answer) : { now: edit.was, problem: { words: refused } };
    const current = this.edits.get(edit.id);
    if (current === edit && problem) this.refuse({ ...edit, was: now }, problem);
    else if (current === edit) this.discard(edit.id);
    // What was typed there since builds on this edit. If this one was refused, that must be checked in its turn.
    else if (current && !problem) this.put({ ...current, was: now });
    if (this.draft?.id === edit.id && !problem) this.draft.was = now;
    this.changed({ edit, answer, problem });
  }

  /** An edit that the server fails on goes to the back, so that it holds up no other. */
  sendLast(id) {
    const edit = this.edits.get(id);
    if (this.edits.delete(id)) this.edits.set(id, edit);
  }
}

export function spelled(keys) {
  return keys.map(({ key }) => ({ Enter: " ", Backspace: "⌫" })[key] ?? key).join("");
}

function stamped(edit) {
  return { ...edit, page: location.pathname, title: document.title.split(" · ")[0], typedAt: Date.now() };
}
