// Keys on their way to the server. Each is numbered, so sending one again is harmless, from this tab or any other.
import { post } from "./post.js";

const PREFIX = "scoresheet-keys:";
const BATCH = 200;

export function newQueue(match, base, name, side) {
  const sender = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  // `first` numbers keys[0], `side` was active before it, and `seen` holds the sheets' versions when it was typed.
  return { match, base, name, sender, round: 0, first: 1, keys: [], side, seen: null, held: [], refusal: "" };
}

export function store(queue) {
  try {
    if (queue.keys.length || queue.held.length) localStorage[PREFIX + queue.sender] = JSON.stringify({ ...queue, at: Date.now() });
    else localStorage.removeItem(PREFIX + queue.sender);
  } catch (error) {
    console.warn("Keys are kept in this tab only.", error);
  }
}

/** Every queue in this browser with keys waiting or held, oldest first. */
export function stored() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  return names.map((name) => JSON.parse(localStorage[name])).sort((a, b) => a.at - b.at);
}

export function sendSome(queue, base = queue.base) {
  const { sender, round, first, side, keys, seen } = queue;
  const [seen_odd, seen_even] = seen ?? [0, 0];
  const batch = seen ? keys.slice(0, BATCH).join(" ") : "";
  return post(`${base}keys/`, { sender, round, first, side, seen_odd, seen_even, keys: batch });
}

/** Drop what the server has dealt with. After a refusal the rest is held, and this returns true. */
export function settle(queue, { answer, refused }) {
  if (answer && answer.last >= queue.first) {
    queue.keys.splice(0, answer.last + 1 - queue.first);
    queue.side = answer.side;
  }
  if (answer) queue.first = answer.last + 1;
  const stopped = Boolean(refused) || answer.round !== queue.round;
  if (stopped) {
    queue.round = answer?.round ?? queue.round;
    queue.refusal = refused ?? answer.refusal;
    hold(queue, queue.keys.splice(0));
  }
  store(queue);
  return stopped;
}

/** Held keys start with the arrow of their team, so that they mean the same when they are entered later. */
export function hold(queue, keys) {
  if (keys.length) queue.held.push(`side${queue.side}`, ...keys);
}

/** Send what a closed tab left behind. Resolves to the reason if it could not be sent. */
export async function sendLeftover(sender, base) {
  const current = () => stored().find((queue) => queue.sender === sender && queue.keys.length);
  for (let queue; (queue = current()); ) {
    if (!queue.seen) {
      settle(queue, { refused: "The page closed before these keys could be checked against the sheet." });
      continue;
    }
    const result = await sendSome(queue, base);
    if (result.state) return result.state;
    const now = current(); // its tab may be open after all, and further on
    if (now?.first === queue.first && now.round === queue.round) settle(now, result);
  }
}

export function spelled(keys) {
  const signs = { Backspace: "⌫", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", PageUp: "⇞", PageDown: "⇟" };
  return keys.filter((key) => !key.startsWith("side")).map((key) => signs[key] ?? (key[0] === "@" ? "↕" : key));
}
