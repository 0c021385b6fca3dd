// Who is up never jumps under a clerk's fingers. The screen knows where its own keys would put the next ball, and
// stops when the sheet would put it elsewhere.
import { whoIsUp } from "./entry-cursor.js";
import { teamOnShow } from "./entry-state.js";

/** The clerk has seen how that team stands, and goes on from there. */
export function goOnFromHere(state, side) {
  state.expected[side] = teamOnShow(state, side);
}

export function goOnWithEveryTeam(state) {
  for (const { side } of state.sheet.teams) goOnFromHere(state, side);
}

/** Tells one ball's place in a game from every other's. */
function nextBall({ frame, midFrame, frames }) {
  return `${frame}.${midFrame ? frames[frames.length - 1].length : 0}`;
}

/** Whose the next ball is, in which frame, and after which balls of that frame. */
function placeOf(up) {
  if (!up) return "";
  const { frame, midFrame, frames } = up.turn;
  const begun = midFrame ? frames[frames.length - 1].map(({ mark }) => mark) : [];
  return `${up.game} ${up.bowler} ${frame} ${begun}`;
}

function inWords({ name, game, turn }) {
  const marks = turn.midFrame ? turn.frames[turn.frames.length - 1].map(({ mark }) => mark).join("") : "";
  return `${name}, game ${game}, frame ${turn.frame}${marks && `, after ${marks}`}`;
}

/** How news from elsewhere has changed who is up, in words. Empty if it has not. */
export function howMoved(state, side) {
  const up = whoIsUp(teamOnShow(state, side));
  const expected = state.expected[side] ? whoIsUp(state.expected[side]) : undefined;
  if (!up || placeOf(up) === placeOf(expected)) return "";
  const before = expected ? `Here it was ${inWords(expected)}.` : "Here the team had finished.";
  return `Another screen has changed who is up. ${before} Now it is ${inWords(up)}.`;
}

/** Why the bowler who is up cannot take a ball: which frame it is for depends on a dispute. Empty if they can. */
export function whyInDoubt(state, side) {
  const up = whoIsUp(teamOnShow(state, side));
  if (!up || (up.position.next && nextBall(up.position) === nextBall(up.turn))) return "";
  return `There are two versions of ${up.name}’s game ${up.game}. Choose the right one first.`;
}
