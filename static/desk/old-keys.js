// Keys left in this browser by a page from before balls had addresses. They mean "wherever the cursor is", which may
// since have moved, so they are never sent: the entry screen shows them, and the clerk enters or discards them.
import { post } from "../post.js";
import { storedUnder } from "./queue.js";

const PREFIX = "scoresheet-keys:";
const ARROWS = { side0: "ArrowLeft", side1: "ArrowRight" };

/** Each is { match, base, name, sender, round, first, side, held, keys }. */
export const oldQueues = () => storedUnder(PREFIX);

export function forgetOldQueue(queue) {
  localStorage.removeItem(PREFIX + queue.sender);
}

/** Its held keys and then its waiting ones, each run after the arrow of its team. */
export function keysOf({ held, keys, side }) {
  const all = keys.length ? [...held, `side${side}`, ...keys] : held;
  return all.map((key) => ARROWS[key] ?? key);
}

/** The same, less any that were saved though the page never heard so. Undefined if the server cannot be asked. */
export async function unsavedKeys(queue, base) {
  const { sender, first, round } = queue;
  const { answer } = await post(`${base}keys/`, { sender, first, round, keys: "" });
  if (!answer) return undefined;
  const saved = answer.last + 1 - first;
  return keysOf(saved > 0 ? { ...queue, keys: queue.keys.slice(saved), side: answer.side } : queue);
}
