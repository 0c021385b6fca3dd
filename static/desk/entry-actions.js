// What each key does to the state. An action that cannot be done changes nothing, and returns the reason.
import { isInLastFrame, isOpen, whoIsUp } from "./entry-cursor.js";
import { follow, isSplit, lastBall, sameBalls, withoutSplit } from "./entry-game.js";
import { applyEdit, gameOf, teamIn, teamOnShow } from "./entry-state.js";
import { goOnFromHere } from "./entry-stop.js";
import { addEdit } from "./queue.js";

export const isBallKey = (key) => /^[0-9XF/-]$/.test(key);

const MARK_WORDS = { X: "strike", "/": "spare", "-": "miss", F: "foul" };
const ACTIONS = {
  S: markSplit,
  P: passOver,
  Backspace: takeBack,
  ArrowLeft: (state) => switchTeam(state, 0),
  ArrowRight: (state) => switchTeam(state, 1),
  ArrowUp: (state) => nextBowler(state, -1),
  ArrowDown: (state) => nextBowler(state, 1),
  PageUp: (state) => showGame(state, gameOnShow(state, teamOnShow(state, state.side)) - 1),
  PageDown: (state) => showGame(state, gameOnShow(state, teamOnShow(state, state.side)) + 1),
};

/** Whether a key means something different once someone else is up. */
export const goesByWhoIsUp = (key) => isBallKey(key) || ["P", "ArrowUp", "ArrowDown"].includes(key);

export function act(state, key) {
  state.picked = null;
  if (isBallKey(key)) return throwBall(state, key);
  if (key in ACTIONS) return ACTIONS[key](state);
  return `${key} is not a ball.`;
}

function throwBall(state, key) {
  const team = teamOnShow(state, state.side);
  const game = whoIsUp(team);
  if (!game) return `${team.name} has finished.`;
  const ball = game.position.next.keys[key];
  if (!ball) return whyIllegal(game, key);
  const now = [...game.balls, ball];
  const { mark, frame } = lastBall(state.table, now);
  state.trail.push(write(state, team, game, now));
  state.echo = `${game.name}: ${MARK_WORDS[mark] ?? mark} in frame ${frame}`;
}

function whyIllegal({ name, position }, key) {
  if (key === "X") return `${name} is on a second ball, so it cannot be a strike. A spare is /.`;
  if (key === "/") return `${name} is on a first ball, so it cannot be a spare. A strike is X.`;
  const { standing } = position.next;
  return `Only ${standing === 1 ? "1 pin is" : `${standing} pins are`} standing in frame ${position.frame} for ${name}.`;
}

function write(state, team, game, now, passes = false) {
  const was = game.balls;
  const { frame } = follow(state.table, now.length < was.length ? now : was);
  const marks = (follow(state.table, now).frames[frame - 1] ?? []).map(({ mark }) => mark).join("");
  const address = { side: team.side, game: game.game, place: game.place, bowler: game.bowler };
  const edit = { ...address, was, now, passes, words: { name: game.name, frame, marks } };
  addEdit(state.queue, edit);
  const expected = state.expected[team.side];
  if (expected) {
    applyEdit(state, expected, edit);
    expected.isBeingScored = true;
  }
  state.viewing[team.side] = null;
  return edit;
}

/** The steps that Backspace can reach. A phone shows one team, so it reaches only that team's. */
export function stepsInReach(state) {
  return state.trail.filter((step) => (state.phone ? step.side === state.side : teamIn(state.sheet, step.side)));
}

/** The game that a step wrote in, if it is still as that step left it. */
function unchangedGame(team, step) {
  const game = gameOf(team, step);
  return game?.takesBalls && sameBalls(game.balls, step.now) ? game : undefined;
}

const CHANGED = "That game has changed since. Use Correct to change a ball.";

function takeBack(state) {
  const step = stepsInReach(state).pop();
  if (!step) return "This screen has no ball to take back. Use Correct for an earlier one.";
  const team = teamOnShow(state, step.side);
  const game = unchangedGame(team, step);
  if (!game && !step.passes) return CHANGED;
  if (game) undoEdit(state, team, game, step);
  state.trail.splice(state.trail.indexOf(step), 1);
}

function undoEdit(state, team, game, step) {
  state.side = step.side;
  if (step.passes) {
    choose(state, team, game);
    return;
  }
  if (step.was.length === step.now.length) {
    writeSplit(state, team, game, isSplit(step.was[step.was.length - 1]));
    return;
  }
  const now = game.balls.slice(0, -1);
  const { frame } = follow(state.table, now);
  write(state, team, game, now);
  state.echo = `${game.name}: took back a ball in frame ${frame}`;
}

function markSplit(state) {
  const step = stepsInReach(state).pop();
  if (!step || step.passes) return "This screen has no ball to mark as a split.";
  const team = teamOnShow(state, step.side);
  const game = unchangedGame(team, step);
  if (!game) return CHANGED;
  const { ball, canSplit } = lastBall(state.table, game.balls);
  if (!canSplit) return "Only a first ball of 1 to 8 pins can leave a split.";
  state.trail.push(writeSplit(state, team, game, !isSplit(ball)));
}

function writeSplit(state, team, game, split) {
  const pins = withoutSplit(game.balls[game.balls.length - 1]);
  state.echo = `${game.name}: ${pins}, ${split ? "a split" : "not a split"}`;
  return write(state, team, game, [...game.balls.slice(0, -1), split ? `S${pins}` : pins]);
}

function passOver(state) {
  const team = teamOnShow(state, state.side);
  const game = whoIsUp(team);
  if (!game) return `${team.name} has finished.`;
  state.trail.push(write(state, team, game, game.balls, true));
}

export function switchTeam(state, side) {
  if (teamIn(state.sheet, side)) state.side = side;
}

function nextBowler(state, direction) {
  const team = teamOnShow(state, state.side);
  const up = whoIsUp(team);
  if (!up) return;
  const open = team.games.filter((game) => game.game === up.game && isOpen(game));
  choose(state, team, open[(open.indexOf(up) + direction + open.length) % open.length]);
}

/** A tap on a row puts its bowler up. One who has no ball to throw is picked for the buttons instead. */
export function chooseBowler(state, side, address) {
  switchTeam(state, side);
  const team = teamOnShow(state, side);
  const tapped = gameOf(team, address);
  if (!tapped) return;
  const game = gameMeant(team, tapped);
  state.picked = game ? null : { side, ...address };
  if (!game) return;
  goOnFromHere(state, side);
  choose(state, team, game);
}

/** The game in which that row's bowler throws next, if there is one. */
function gameMeant(team, tapped) {
  const inGame = (number) => team.games.find((each) => each.game === number && each.place === tapped.place);
  const [before, after] = [inGame(tapped.game - 1), inGame(tapped.game + 1)];
  if (before && isInLastFrame(before) && !tapped.balls.length) return before; // the lead-off has gone ahead
  if (isOpen(tapped)) return tapped;
  const isTeamStillOn = team.games.some((each) => each.game === tapped.game && isOpen(each));
  const hasBowledIt = tapped.position.next === null;
  const next = isTeamStillOn ? hasBowledIt && after : inGame(whoIsUp(team)?.game);
  return next && isOpen(next) ? next : undefined;
}

function choose(state, team, game) {
  write(state, team, game, game.balls); // changes no ball, and tells every screen who is up
  state.viewing[team.side] = game.game;
}

/** Show that game. If it is unfinished, the cursor goes there too. */
export function showGame(state, number) {
  const team = teamOnShow(state, state.side);
  if (!team.games.some((game) => game.game === number)) return;
  const up = whoIsUp({ ...team, games: team.games.filter((game) => game.game === number) });
  const isPassed = team.passed.includes(up?.bowler);
  if (up && !isPassed && whoIsUp(team).game !== number) choose(state, team, up);
  state.viewing[team.side] = number;
}

/** The cursor's game, except that a finished game stays on show until the next one's first ball. */
export function gameOnShow(state, team) {
  if (state.viewing[team.side]) return state.viewing[team.side];
  const up = whoIsUp(team);
  const begun = team.games.filter((game) => game.balls.length).map((game) => game.game);
  if (!up) return Math.max(...(begun.length ? begun : team.games.map((game) => game.game)));
  const previousIsOver = !team.games.some((game) => game.game === up.game - 1 && isOpen(game));
  return !begun.includes(up.game) && begun.includes(up.game - 1) && previousIsOver ? up.game - 1 : up.game;
}
