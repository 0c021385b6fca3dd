// When a key acts and when it waits. Keys behind an illegal one are held, since they would now land on the wrong ball.
import { act, goesByWhoIsUp, isBallKey } from "./entry-actions.js";
import { goOnFromHere, howMoved, whyInDoubt } from "./entry-stop.js";
import { beep } from "../post.js";
import { nothingHeld, store } from "./queue.js";

const TYPED_AHEAD = "These keys were typed before a form was saved.";
const BEHIND_A_SLIP = "These keys were typed behind an illegal ball.";
export const STOPPED = "These keys were typed when the screen had stopped. Check who is up.";

export function isClosed(state) {
  return state.sheet.final || !state.sheet.teams.length || ["final", "withdrawn"].includes(state.trouble?.reason);
}

/** One key, from the keyboard or the keypad. */
export function press(state, key) {
  const { held } = state.queue;
  state.note = "";
  if (isClosed(state)) beep();
  else if (key === "Backspace") backspace(state);
  else if (state.waitsForSheet || mustAnswerFirst(state, key)) holdForForm(state, key);
  else if (held.illegal || (held.keys.length && !isPartOfFix(held, key))) hold(state, key);
  else if (mustStop(state, key)) stop(state, key);
  else apply(state, key);
  store(state.queue);
}

function mustStop(state, key) {
  if (goesByWhoIsUp(key) && howMoved(state, state.side)) return true;
  return isBallKey(key) && Boolean(whyInDoubt(state, state.side));
}

/** The key waits, ahead of any that were typed behind a slip. */
function stop(state, key) {
  const { held } = state.queue;
  Object.assign(held, { keys: [key, ...held.keys], side: state.side, why: STOPPED, fix: null });
  beep();
}

/** While the server has a question about the match, the clerk can look round, and balls wait for the answer. */
function mustAnswerFirst(state, key) {
  return Boolean(state.sheet.question) && (isBallKey(key) || state.queue.held.keys.length > 0);
}

/** Once the illegal ball is gone, one ball goes in ahead of the held keys, and may be marked as a split. */
function isPartOfFix(held, key) {
  return held.fix === "wanted" || (held.fix === "entered" && key === "S");
}

function apply(state, key) {
  const { held } = state.queue;
  const reason = act(state, key);
  if (reason) {
    Object.assign(held, { illegal: reason, why: BEHIND_A_SLIP });
    beep();
  } else if (held.fix === "wanted" && isBallKey(key)) {
    held.fix = "entered";
  }
  held.side = state.side;
}

function hold(state, key) {
  const { held } = state.queue;
  if (!held.keys.length) held.side = state.side;
  held.keys.push(key);
  held.fix = null;
}

/** A key typed while a form opens or saves goes in after it, or stays held if the form is not saved. */
export function holdForForm(state, key) {
  const { held } = state.queue;
  if (!held.keys.length && !held.illegal) held.why = TYPED_AHEAD;
  if (key === "Backspace" && held.keys.length) held.keys.pop();
  else hold(state, key);
  store(state.queue);
}

/** It removes the illegal key first, and after that the last thing typed. */
function backspace(state) {
  const { held } = state.queue;
  if (held.illegal) {
    held.illegal = "";
    held.fix = held.keys.length ? "wanted" : null;
  } else if (held.keys.length && held.fix !== "entered") {
    held.keys.pop();
    if (!held.keys.length) held.fix = null;
  } else if (state.waitsForSheet) {
    holdForForm(state, "Backspace");
  } else {
    say(state, act(state, "Backspace"));
    if (held.fix) held.fix = "wanted";
  }
}

/** Show why something did nothing, if it did nothing. */
export function say(state, reason) {
  state.note = reason ?? "";
  if (reason) beep();
}

export function enterHeld(state) {
  const { keys, side, illegal, why } = state.queue.held;
  if (!keys.length) return goOn(state, state.side);
  if (illegal || state.waitsForSheet || isClosed(state)) return beep();
  if (why === STOPPED) goOn(state, side);
  state.queue.held = nothingHeld();
  act(state, side ? "ArrowRight" : "ArrowLeft");
  for (const key of keys) {
    const { held } = state.queue;
    // A held Backspace that finds nothing to take back must stop the keys behind it, as an illegal ball does.
    if (key === "Backspace" && !held.illegal && !held.keys.length) apply(state, key);
    else press(state, key);
  }
  store(state.queue);
}

/** The clerk has read why the screen stopped. */
function goOn(state, side) {
  if (!isClosed(state) && state.sheet.teams.some((team) => team.side === side)) goOnFromHere(state, side);
}

export function enterTypedAhead(state) {
  const { why, keys } = state.queue.held;
  if (why === TYPED_AHEAD && keys.length) enterHeld(state);
}

export function discardHeld(state) {
  const { keys, side, illegal, why } = state.queue.held;
  if (why === STOPPED || !(keys.length || illegal)) goOn(state, keys.length ? side : state.side);
  state.queue.held = nothingHeld();
  state.picked = null;
  store(state.queue);
}
