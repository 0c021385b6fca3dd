// Edits on their way to the server, kept in the browser until it acknowledges them.
// An edit is { side, game, place, bowler, was, now }: that bowler's balls in that game, before and after a key.
// It `passes` if it passes the bowler over, and its `words` say what it did: { name, frame, marks }.
// Each has a number, so sending one again is harmless, from this tab or any other.
import { post } from "../post.js";

const PREFIX = "scoresheet-balls:";
const LOST_PREFIX = "scoresheet-lost:";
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

/** `page` is { match, base, name, screen, proof }. `first` is the number of edits[0]. */
export function newQueue(page) {
  return { ...page, sender: newId(), first: 1, edits: [], held: nothingHeld(), at: Date.now() };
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
  keep(PREFIX + queue.sender, queue.edits.length || queue.held.keys.length ? queue : null);
}

function keep(name, value) {
  try {
    if (value) localStorage.setItem(name, JSON.stringify(value));
    else localStorage.removeItem(name);
  } catch (error) {
    console.warn("Balls are kept in this tab only.", error);
  }
}

/** Every queue in this browser that still holds something, oldest first. */
export const storedQueues = () => storedUnder(PREFIX);

/** Edits that came too late for their match, and are with the desk. Each lot is { sender, base, name, edits }. */
export const lostBalls = () => storedUnder(LOST_PREFIX);
export const dismissLost = (lost) => keep(LOST_PREFIX + lost.sender, null);

function storedUnder(prefix) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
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
  const { base, sender, screen, proof = "", first } = queue;
  const edits = queue.edits.slice(0, BATCH);
  const result = await post(`${base}keys/`, { sender, screen, proof, first, edits: JSON.stringify(edits) });
  const last = (result.answer ?? result.said)?.last;
  if (last) dropThrough(queue, last);
  if (result.said?.reported) setAside(queue, result.said);
  return { ...result, edits };
}

/** The match is final, and the desk has the edits up to `reported`. Keep on show those that its sheet is `missing`. */
function setAside(queue, { reported, missing }) {
  const { sender, base, name, at } = queue;
  const isMissing = ({ side, game, bowler }) => missing.map(String).includes(String([side, game, bowler]));
  const earlier = lostBalls().find((each) => each.sender === sender)?.edits ?? [];
  const handedOver = queue.edits.slice(0, Math.max(reported + 1 - queue.first, 0));
  const edits = [...earlier, ...handedOver.filter(isMissing)];
  if (edits.length) keep(LOST_PREFIX + sender, { sender, base, name, at, edits });
  dropThrough(queue, reported);
  dispatchEvent(new Event("balls-lost"));
}

export function spellKeys(keys) {
  return keys.map((key) => SIGNS[key] ?? key).join(" ");
}

/** A line for each game that those edits change, such as "Ann, game 2: X in frame 9, 7/ in frame 10". */
export function ballsInWords(edits) {
  const games = new Map();
  for (const { game, words = {} } of edits.filter(changesBalls)) {
    const title = `${words.name}, game ${game}`;
    const frames = games.get(title) ?? new Map();
    frames.set(words.frame, `${words.marks || "a ball taken back"} in frame ${words.frame}`);
    games.set(title, frames);
  }
  return [...games].map(([title, frames]) => `${title}: ${[...frames.values()].join(", ")}`);
}
