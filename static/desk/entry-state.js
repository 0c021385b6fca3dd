// Everything that an entry screen knows, and each team's games as they stand with this screen's own balls on top.
import { whoIsUp } from "./entry-cursor.js";
import { beginsWith, follow } from "./entry-game.js";
import { changesBalls, newId, newQueue } from "./queue.js";

// Someone else's ball must not move the cursor under a key that is already on its way.
const NOTICE = 1000; // ms before a clerk can have seen it: a key typed sooner is likely the same ball
export const PAUSE = 2000; // ms without a key before a clerk who was typing has looked up
const TRAIL = 100; // how far back Backspace reaches

export function newState({ match, base, name, phone, table, sheet }) {
  const state = {
    match,
    base,
    phone,
    table, // the states of a game: see entry-game.js

    // From the server
    sheet, // the latest
    reports: [{ sheet, acknowledged: 0, at: performance.now() }], // the recent ones: see addReport
    typing: [null, null], // for each side: { report, at } of the last key

    // Kept over a reload
    screen: newId(),
    side: sheet.teams[0]?.side ?? 0,
    choices: [null, null], // for each side: see entry-cursor.js
    passed: [[], []],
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
    echo: "", // this screen's last edit, in words
    note: "", // why the last key did nothing
    lastTap: null, // on the keypad: { key, at, endedFrame }
    redrawTimer: null,
  };
  recall(state);
  state.queue = newQueue({ match, base, name, screen: state.screen });
  return state;
}

/** A phone is one screen, though each scan opens a new tab. At the desk each tab is its own. */
function memory(state) {
  return state.phone ? [localStorage, "scoresheet-phone"] : [sessionStorage, `scoresheet-screen:${state.match}`];
}

export function remember(state) {
  const { match, screen, side, choices, passed } = state;
  const kept = { screen, choices, passed, trail: state.trail.slice(-TRAIL) };
  try {
    const [storage, name] = memory(state);
    storage.setItem(name, JSON.stringify({ match, team: teamIn(state.sheet, side)?.id, kept }));
  } catch (error) {
    console.warn("This screen will not remember its place.", error);
  }
}

function recall(state) {
  for (const team of state.sheet.teams) {
    if (team.latest) state.choices[team.side] = { game: team.latest.game };
  }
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
  for (const team of sheet.teams) {
    if (team.fromGame !== teamIn(state.sheet, team.side)?.fromGame) state.choices[team.side] = null;
  }
  state.sheet = sheet;
  addReport(state);
}

/** The server has those edits. For each side, `versions` says which sheet is the first to hold them. */
export function acknowledge(state, edits, versions) {
  state.saved.push(...edits.map((edit) => ({ edit, version: versions[edit.side] })));
  addReport(state);
}

/**
 * A report is all that the server had said at one moment: its latest sheet, and how many edits it had acknowledged.
 * Either can bring someone else's balls to light, since an edit that is not acknowledged is drawn over the sheet.
 */
function addReport(state) {
  const latest = { sheet: state.sheet, acknowledged: state.saved.length, at: performance.now() };
  const noticed = noticedReport(state);
  state.reports = [...state.reports.filter((report) => report === noticed || isUnnoticed(report)), latest];
}

/** The clerk has done something that shows that they have seen the latest sheet. */
export function noticeSheet(state) {
  state.reports = [{ ...latestReport(state), at: -Infinity }];
  state.typing = [null, null];
}

const isUnnoticed = (report) => performance.now() - report.at < NOTICE;
const isTyping = (state, side) => performance.now() - (state.typing[side]?.at ?? -Infinity) < PAUSE;
const latestReport = (state) => state.reports[state.reports.length - 1];

/** On a page that has only just opened, the clerk has taken in nothing that the latest could contradict. */
function noticedReport(state) {
  return state.reports.filter((report) => !isUnnoticed(report)).pop() ?? latestReport(state);
}

/** The report that the clerk has in mind: the latest, unless it has balls that they cannot have seen. */
function reportInMind(state, side) {
  const latest = latestReport(state);
  const earlier = isTyping(state, side) ? state.typing[side].report : noticedReport(state);
  if (earlier === latest || !teamIn(earlier.sheet, side)) return latest;
  return ballsOn(state, earlier, side) === ballsOn(state, latest, side) ? latest : earlier;
}

function ballsOn(state, report, side) {
  const begun = withOwnBalls(state, report, side).games.filter((game) => game.balls.length);
  return String(begun.map((game) => `${game.game} ${game.bowler} ${game.balls}`).sort());
}

/** The team as a key typed now means it. */
export function teamForKey(state, side) {
  state.typing[side] = { report: reportInMind(state, side), at: performance.now() };
  return withOwnBalls(state, state.typing[side].report, side);
}

function reportOnShow(state, side) {
  return isTyping(state, side) ? reportInMind(state, side) : latestReport(state);
}

/** The team as the screen shows it. */
export function teamOnShow(state, side) {
  return withOwnBalls(state, reportOnShow(state, side), side);
}

/** The clerk has chosen from what the screen shows, so the next keys go by that. */
export function keepOnShow(state, side) {
  state.typing[side] = { report: reportOnShow(state, side), at: performance.now() };
}

/** A key that enters no ball, such as an arrow or a slip, still shows that the clerk has not looked up. */
export function keepTyping(state) {
  if (isTyping(state, state.side)) keepOnShow(state, state.side);
}

export function cursorOf(state, team) {
  return whoIsUp(team, state.choices[team.side], state.passed[team.side]);
}

export function gameOf(team, { game, bowler }) {
  return team.games.find((each) => each.game === game && each.bowler === bowler);
}

/** A copy of the report's team, in which each game also has its `position`. Only this screen's keys change it. */
function withOwnBalls(state, { sheet, acknowledged }, side) {
  const stored = teamIn(sheet, side);
  const team = { ...stored, games: stored.games.map((game) => ({ ...game })) };
  for (const dispute of team.disputes.filter((each) => each.screen === state.screen)) {
    const game = gameOf(team, { game: dispute.spot[0], bowler: dispute.bowler });
    if (game) Object.assign(game, { balls: dispute.now, takesBalls: true });
  }
  const isOnSheet = ({ version }, index) => index < acknowledged && version <= team.version;
  const notOnSheet = state.saved.filter((each, index) => !isOnSheet(each, index)).map(({ edit }) => edit);
  const edits = [...notOnSheet, ...waitingEdits(state)].filter((edit) => edit.side === side && changesBalls(edit));
  for (const edit of edits) {
    const game = gameOf(team, edit);
    if (game && !isOvertaken(edit, game)) Object.assign(game, { balls: edit.now, takesBalls: true });
  }
  for (const game of team.games) game.position = follow(state.table, game.balls);
  return { ...team, unsaved: edits.length > 0 };
}

/** Whether someone else has entered this same ball, and gone further. */
function isOvertaken(edit, game) {
  return edit.now.length > edit.was.length && game.balls.length > edit.now.length && beginsWith(game.balls, edit.now);
}
