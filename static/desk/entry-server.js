// An entry screen's dealings with the server: sending its balls, and taking in sheets.
import { acknowledge, isOlder, receive, waitingEdits } from "./entry-state.js";
import { goOnFromHere, goOnWithEveryTeam } from "./entry-stop.js";
import { enterTypedAhead, isClosed, say } from "./entry-typing.js";
import { draw, isLive, replaceSheet, sheetDataIn } from "./entry-view.js";
import { pause, post } from "../post.js";
import { dropAll, nothingHeld, sendBatch, store, storedQueues, update } from "./queue.js";

const TRIES_AFTER_A_FAULT = 3;

/** Send whatever is waiting. It goes on trying for as long as that can help. */
export async function save(state) {
  if (state.sending) return;
  state.sending = true;
  let faults = 0;
  while (waitingEdits(state).length) {
    draw(state);
    const queue = [...state.inherited, state.queue].find((each) => each.edits.length);
    const { first } = queue;
    const result = await sendBatch(queue);
    state.trouble = troubleOf(result);
    if (result.said?.reported >= first) continue; // they came too late, and the desk has them
    if (result.answer) {
      acknowledge(state, result.edits, result.answer.versions);
      if (!isLive()) refresh(state);
      continue;
    }
    if (result.state === "fault" && !result.willPass) faults += 1;
    if (faults >= TRIES_AFTER_A_FAULT || !["offline", "signed-out", "fault"].includes(state.trouble.reason)) break;
    draw(state);
    await pause();
  }
  state.sending = false;
  draw(state);
}

function troubleOf({ answer, refused, state, said }) {
  if (answer) return null;
  if (refused) return { reason: "refused", words: refused };
  if (state === "shut-out") return { reason: said?.reason ?? "signed-out", result: said?.result };
  return { reason: state };
}

/** Resolves once nothing is on its way, or nothing can be sent. A form must open on the game as it was typed. */
export async function untilSent(state) {
  while (state.sending && !state.trouble)
    await new Promise((resume) => addEventListener("drawn", resume, { once: true }));
}

/** A sheet from the live stream. */
export function takeStreamed(state, html) {
  if (isOlder(sheetDataIn(html), state.sheet))
    refresh(state); // it was overtaken, or a backup has been restored
  else show(state, html);
}

/** Ask for the sheet. Resolves to whether it came. */
export async function refresh(state) {
  const before = state.sheet;
  const result = await post(`${state.base}keys/`);
  const html = result.answer?.html;
  // While balls are waiting, their own fate says more. And a code stays withdrawn when the network goes.
  const isNews = result.said || (!waitingEdits(state).length && (html || !isClosed(state)));
  if (isNews) state.trouble = troubleOf(result);
  if (html && !isOlder(sheetDataIn(html), state.sheet)) {
    show(state, html);
  } else if (html && state.sheet === before) {
    state.saved = []; // the database has gone back in time
    show(state, html);
  }
  if (result.said || state.sheet.final) save(state); // which passes any balls that are waiting to the desk
  draw(state);
  return Boolean(html);
}

function show(state, html) {
  const sheet = sheetDataIn(html);
  if (sheet.scoring !== state.table.scoring) return location.reload();
  const reopened = state.sheet.final && !sheet.final;
  receive(state, sheet);
  replaceSheet(state, html);
  if (!reopened) return;
  state.trouble = null;
  save(state);
}

/**
 * This screen has changed the sheet by a form. Keys wait until it shows, since it may have moved the cursor.
 * On those `sides`, that is the clerk's own doing, and no reason to stop.
 */
export async function catchUp(state, sides) {
  state.waitsForSheet = true;
  const came = await refresh(state);
  state.waitsForSheet = false;
  for (const { side } of state.sheet.teams) {
    if (came && sides.includes(side)) goOnFromHere(state, side);
  }
  if (came) enterTypedAhead(state);
  save(state);
}

export async function chooseVersion(state, dispute, keep) {
  const side = state.sheet.teams.find((team) => team.disputes.some(({ id }) => id === dispute))?.side;
  state.waitsForSheet = true;
  await untilSent(state);
  const result = state.trouble ? {} : await post(`${state.base}keys/`, { dispute, keep });
  if (!result.answer) say(state, result.refused ?? "That could not be saved. Choose again when the badge says Saved.");
  await catchUp(state, [side]);
}

/** Take over what earlier pages left in this browser for this match. */
export function takeOverLeftovers(state) {
  for (const queue of storedQueues().filter((each) => each.match === state.match)) {
    if (queue.base === state.base) state.inherited.push(queue);
    else if (queue.edits.length) state.fromOldCode.push(queue);
    addHeld(state, queue.held);
    update(queue, (copy) => (copy.held = nothingHeld()));
  }
  goOnWithEveryTeam(state);
  save(state);
}

function addHeld(state, held) {
  if (!held.keys.length) return;
  const own = state.queue.held;
  if (own.keys.length) own.keys.push(held.side ? "ArrowRight" : "ArrowLeft", ...held.keys);
  else state.queue.held = held;
  store(state.queue);
}

export function enterFromOldCode(state) {
  for (const queue of state.fromOldCode.splice(0)) {
    update(queue, (copy) => (copy.base = state.base));
    state.inherited.push(queue);
  }
  goOnWithEveryTeam(state);
}

export function discardFromOldCode(state) {
  state.fromOldCode.splice(0).forEach(dropAll);
}

export function discardUnsaved(state) {
  [...state.inherited, state.queue].forEach(dropAll);
  state.trail = [];
  goOnWithEveryTeam(state);
  if (state.trouble?.reason === "refused") state.trouble = null;
}
