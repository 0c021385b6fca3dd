// What each key does to the state. An action that cannot be done changes nothing, and returns the reason.
import { isOpen, whoIsUp } from "./entry-cursor.js";
import { follow, isSplit, lastBall, sameBalls, withoutSplit } from "./entry-game.js";
import { cursorOf, gameOf, keepOnShow, noticeSheet, teamForKey, teamIn, teamOnShow } from "./entry-state.js";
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

export function act(state, key) {
  if (isBallKey(key)) return throwBall(state, key);
  if (key in ACTIONS) return ACTIONS[key](state);
  return `${key} is not a ball.`;
}

function throwBall(state, key) {
  const team = teamForKey(state, state.side);
  const game = cursorOf(state, team);
  if (!game) return `${team.name} has finished.`;
  const ball = game.position.next.keys[key];
  if (!ball) return whyIllegal(game, key);
  const now = [...game.balls, ball];
  const { mark, frame } = lastBall(state.table, now);
  state.trail.push(write(state, team, game, now));
  state.echo = `${game.name}: ${MARK_WORDS[mark] ?? mark} in frame ${frame}`;
  pointAt(state, game, frame);
}

function whyIllegal({ name, position }, key) {
  if (key === "X") return `${name} is on a second ball, so it cannot be a strike. A spare is /.`;
  if (key === "/") return `${name} is on a first ball, so it cannot be a spare. A strike is X.`;
  const { standing } = position.next;
  return `Only ${standing === 1 ? "1 pin is" : `${standing} pins are`} standing in frame ${position.frame} for ${name}.`;
}

function write(state, team, game, now) {
  const edit = { side: team.side, game: game.game, place: game.place, bowler: game.bowler, was: game.balls, now };
  addEdit(state.queue, edit);
  state.viewing[team.side] = null;
  return edit;
}

/** Put that bowler up for that frame. They are pinned only if the cursor would be elsewhere, or it would not follow arrivals. */
function pointAt(state, game, frame) {
  const { side } = state;
  const choice = { game: game.game, bowler: game.bowler, frame, pinned: false };
  state.passed[side] = state.passed[side].filter((bowler) => bowler !== game.bowler);
  choice.pinned = whoIsUp(teamOnShow(state, side), choice, state.passed[side])?.bowler !== game.bowler;
  state.choices[side] = choice;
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

/** If the step's game is not as the clerk has it in mind, they need the latest sheet, on which it may be. */
function teamForStep(state, step) {
  if (!unchangedGame(teamForKey(state, step.side), step)) noticeSheet(state);
  return teamForKey(state, step.side);
}

const CHANGED = "That game has changed since. Use Correct to change a ball.";

function takeBack(state) {
  const step = stepsInReach(state).pop();
  if (!step) return "This screen has no ball to take back. Use Correct for an earlier one.";
  if (step.passed) {
    state.passed[step.side] = state.passed[step.side].filter((bowler) => bowler !== step.passed);
    keepOnShow(state, step.side);
  } else {
    const team = teamForStep(state, step);
    const game = unchangedGame(team, step);
    if (!game) return CHANGED;
    undoEdit(state, team, game, step);
  }
  state.side = step.side;
  state.trail.splice(state.trail.indexOf(step), 1);
}

function undoEdit(state, team, game, step) {
  state.side = step.side;
  if (step.was.length === step.now.length) {
    writeSplit(state, team, game, isSplit(step.was[step.was.length - 1]));
    return;
  }
  const now = game.balls.slice(0, -1);
  const { frame } = follow(state.table, now);
  write(state, team, game, now);
  state.echo = `${game.name}: took back a ball in frame ${frame}`;
  pointAt(state, game, frame);
}

function markSplit(state) {
  const step = stepsInReach(state).pop();
  if (!step || step.passed) return "This screen has no ball to mark as a split.";
  const team = teamForStep(state, step);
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
  const team = teamForKey(state, state.side);
  const game = cursorOf(state, team);
  if (!game) return `${team.name} has finished.`;
  state.passed[state.side].push(game.bowler);
  state.choices[state.side] = { game: game.game };
  state.trail.push({ side: state.side, passed: game.bowler });
}

export function switchTeam(state, side) {
  if (teamIn(state.sheet, side)) state.side = side;
}

function nextBowler(state, direction) {
  const team = teamForKey(state, state.side);
  const up = cursorOf(state, team);
  if (!up) return;
  const open = team.games.filter((game) => game.game === up.game && isOpen(game));
  choose(state, team, open[(open.indexOf(up) + direction + open.length) % open.length]);
}

/** A tap on a row. On a game that the whole team has finished, it means that bowler in the game under way. */
export function chooseBowler(state, side, address) {
  switchTeam(state, side);
  const team = teamOnShow(state, side);
  const stillOn = team.games.some((game) => game.game === address.game && isOpen(game));
  const game = gameOf(team, stillOn ? address : { ...address, game: cursorOf(state, team)?.game });
  if (!game || !isOpen(game)) return "That bowler has no ball to throw in this game. Use Edit to change it.";
  choose(state, team, game);
}

function choose(state, team, game) {
  keepOnShow(state, team.side);
  write(state, team, game, game.balls); // changes no ball, and tells the overhead screen who is up
  pointAt(state, game, game.position.frame);
  state.viewing[team.side] = game.game;
}

/** Show that game. If it is unfinished, the cursor goes there too. */
export function showGame(state, number) {
  const team = teamOnShow(state, state.side);
  if (!team.games.some((game) => game.game === number)) return;
  const up = whoIsUp(team, { game: number }, state.passed[team.side]);
  if (up?.game === number && cursorOf(state, team).game !== number) choose(state, team, up);
  state.viewing[team.side] = number;
}

/** The cursor's game, except that a finished game stays on show until the next one's first ball. */
export function gameOnShow(state, team) {
  if (state.viewing[team.side]) return state.viewing[team.side];
  const up = cursorOf(state, team);
  const begun = team.games.filter((game) => game.balls.length).map((game) => game.game);
  if (!up) return Math.max(...(begun.length ? begun : team.games.map((game) => game.game)));
  const previousIsOver = !team.games.some((game) => game.game === up.game - 1 && isOpen(game));
  return !begun.includes(up.game) && begun.includes(up.game - 1) && previousIsOver ? up.game - 1 : up.game;
}
