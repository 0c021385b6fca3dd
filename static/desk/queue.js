// Edits on their way to the server, kept in the browser until it acknowledges them.
// An edit is { side, game, place, bowler, was, now }: that bowler's balls in that game, before and after a key.
// Each has a number, so sending one again is harmless, from this tab or any other.
import { post } from "../post.js";

const PREFIX = "scoresheet-balls:";
const BATCH = 200;
const SIGNS = {
  Backspace: "⌫",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  PageUp: "⇞",
  PageDown: "⇟",
};

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

/** `first` is the number of edits[0]. */
export function newQueue({ match, base, name, screen }) {
  return { match, base, name, screen, sender: newId(), first: 1, edits: [], held: nothingHeld(), at: Date.now() };
}

/** Keys that wait for the clerk. `illegal` says why the key before them was refused, until Backspace removes it. */
export function nothingHeld() {
  return { keys: [], side: 0, why: "", illegal: "", fix: null };
}

export const changesBalls = (edit) => String(edit.was) !== String(edit.now);

export function addEdit(queue, edit) {
  queue.edits.push(edit);
  queue.at = Date.now();
  store(queue);
}

export function store(queue) {
  try {
    if (queue.edits.length || queue.held.keys.length)
      localStorage.setItem(PREFIX + queue.sender, JSON.stringify(queue));
    else localStorage.removeItem(PREFIX + queue.sender);
  } catch (error) {
    console.warn("Balls are kept in this tab only.", error);
  }
}

/** Every queue in this browser that still holds something, oldest first. */
export function storedQueues() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return names.map((name) => JSON.parse(localStorage.getItem(name))).sort((a, b) => a.at - b.at);
  } catch (error) {
    console.warn("This browser keeps nothing for this site.", error);
    return [];
  }
}

/** Change a queue, and its stored copy. That is read afresh, since the queue's own tab may be open and further on. */
export function update(queue, change) {
  const stored = storedQueues().find((each) => each.sender === queue.sender);
  change(queue);
  if (!stored) return;
  change(stored);
  store(stored);
}

/** Forget the edits up to that number. */
export function dropThrough(queue, last) {
  update(queue, (copy) => {
    copy.edits = copy.edits.slice(Math.max(last + 1 - copy.first, 0));
    copy.first = Math.max(last + 1, copy.first);
  });
}

export function dropAll(queue) {
  dropThrough(queue, queue.first + queue.edits.length - 1);
}

/** Send the oldest edits. Resolves to what `post` does, with the edits that were sent. */
export async function sendBatch(queue) {
  const { base, sender, screen, first } = queue;
  const edits = queue.edits.slice(0, BATCH);
  const result = await post(`${base}keys/`, { sender, screen, first, edits: JSON.stringify(edits) });
  const last = (result.answer ?? result.said)?.last;
  if (last) dropThrough(queue, last);
  return { ...result, edits };
}

export function spellKeys(keys) {
  return keys.map((key) => SIGNS[key] ?? key).join(" ");
}

/** Each edit as the pins of its ball, S for a split mark, or the sign for a take-back. */
export function spellEdits(edits) {
  const spelled = edits.filter(changesBalls).map(({ was, now }) => {
    if (now.length < was.length) return SIGNS.Backspace;
    return now.length === was.length ? "S" : now[now.length - 1].replace("10", "X");
  });
  return spelled.join(" ");
}
