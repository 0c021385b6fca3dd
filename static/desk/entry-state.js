// Everything that an entry screen knows, and each team's games as they stand with this screen's own balls on top.
import { beginsWith, follow } from "./entry-game.js";
import { changesBalls, newId, newQueue } from "./queue.js";

const TRAIL = 100; // how far back Backspace reaches

export function newState({ match, base, name, proof, phone, table, sheet }) {
  const state = {
    match,
    base,
    phone,
    table, // the states of a game: see entry-game.js

    // From the server
    sheet, // the latest

    // For each side: the team as it would stand if only this screen had been at work. See entry-stop.js
    expected: [null, null],

    // Kept over a reload
    screen: newId(),
    side: sheet.teams[0]?.side ?? 0,
    trail: [], // what Backspace can undo, oldest first

    // On the way to the server
    queue: null, // this page's edits, and its held keys
    inherited: [], // queues that an earlier page left for this match
    fromOldCode: [], // the same, but made under another phone code, so they go in only if asked
    saved: [], // { edit, version }: acknowledged, and on any sheet of that version or later
    sending: false,
    trouble: null, // why nothing can be saved: { reason, words }
    waitsForSheet: false, // something has changed that keys must not get ahead of

    // On show
    viewing: [null, null], // for each side: a game number that the clerk asked to see
    picked: null, // a row that was tapped and has no ball to throw, for the buttons: { side, game, bowler }
    echo: "", // this screen's last edit, in words
    note: "", // why the last key did nothing
    lastTap: null, // on the keypad: { key, at, endedFrame }
  };
  recall(state);
  state.queue = newQueue({ match, base, name, proof, screen: state.screen });
  return state;
}

/** A phone is one screen, though each scan opens a new tab. At the desk each tab is its own. */
function memory(state) {
  return state.phone ? [localStorage, "scoresheet-phone"] : [sessionStorage, `scoresheet-screen:${state.match}`];
}

export function remember(state) {
  const { match, screen, side } = state;
  const kept = { screen, trail: state.trail.slice(-TRAIL) };
  try {
    const [storage, name] = memory(state);
    storage.setItem(name, JSON.stringify({ match, team: teamIn(state.sheet, side)?.id, kept }));
  } catch (error) {
    console.warn("This screen will not remember its place.", error);
  }
}

function recall(state) {
  try {
    const [storage, name] = memory(state);
    const before = JSON.parse(storage.getItem(name));
    if (before?.match === state.match) Object.assign(state, before.kept);
    state.side = state.sheet.teams.find((team) => team.id === before?.team)?.side ?? state.side;
  } catch (error) {
    console.warn("This screen cannot recall its place.", error);
  }
}

export const teamIn = (sheet, side) => sheet.teams.find((team) => team.side === side);

export function waitingEdits(state) {
  return [...state.inherited, state.queue].flatMap((queue) => queue.edits);
}

export function isOlder(sheet, than) {
  return sheet.teams.some((team) => team.version < teamIn(than, team.side)?.version);
}

export function receive(state, sheet) {
  state.sheet = sheet;
  state.saved = state.saved.filter((each) => !isOnSheet(sheet, each));
}

const isOnSheet = (sheet, { edit, version }) => version <= teamIn(sheet, edit.side)?.version;

/** The server has those edits. For each side, `versions` says which sheet is the first to hold them. */
export function acknowledge(state, edits, versions) {
  const saved = edits.map((edit) => ({ edit, version: versions[edit.side] }));
  state.saved.push(...saved.filter((each) => !isOnSheet(state.sheet, each)));
}

export function gameOf(team, { game, bowler }) {
  return team.games.find((each) => each.game === game && each.bowler === bowler);
}

/**
 * A copy of the sheet's team with this screen's edits on top. Each game also has:
 * - position: how far the balls on show have got;
 * - turn: the same for deciding who is up, which in a dispute goes by the longer version.
 */
export function teamOnShow(state, side) {
  const stored = teamIn(state.sheet, side);
  const team = { ...stored, games: stored.games.map((game) => ({ ...game })) };
  for (const game of team.games) {
    game.position = follow(state.table, game.balls);
    game.turn = game.takesBalls ? turnAt(follow(state.table, game.longerVersion ?? game.balls)) : null;
  }
  for (const dispute of team.disputes.filter((each) => each.screen === state.screen && !each.late)) {
    const game = gameOf(team, { game: dispute.spot[0], bowler: dispute.bowler });
    if (game) showBalls(state, game, dispute.now);
  }
  const edits = [...state.saved.map(({ edit }) => edit), ...waitingEdits(state)].filter((edit) => edit.side === side);
  for (const edit of edits) applyEdit(state, team, edit);
  team.unsaved = edits.some(changesBalls);
  return team;
}

/** Do to a team what the server will. */
export function applyEdit(state, team, edit) {
  const game = gameOf(team, edit);
  const shorter = edit.now.length < edit.was.length ? edit.now : edit.was;
  team.latest = { game: edit.game, bowler: edit.bowler, frame: follow(state.table, shorter).frame };
  team.passed = team.passed.filter((bowler) => bowler !== edit.bowler);
  if (!game) return;
  if (edit.passes && game.balls.length <= edit.now.length) team.passed.push(edit.bowler);
  if (!changesBalls(edit) || isOvertaken(edit, game)) return;
  showBalls(state, game, edit.now);
  game.turn = turnAt(game.position);
}

function showBalls(state, game, balls) {
  Object.assign(game, { balls, position: follow(state.table, balls), takesBalls: true });
}

const turnAt = (position) => (position.next ? position : null);

/** Whether someone else has entered this same ball, and gone further. */
function isOvertaken(edit, game) {
  return edit.now.length > edit.was.length && game.balls.length > edit.now.length && beginsWith(game.balls, edit.now);
}
