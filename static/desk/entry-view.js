// Makes the page show the state.
import { gameOnShow, stepsInReach } from "./entry-actions.js";
import { isOpen, whoIsUp } from "./entry-cursor.js";
import { framesHtml } from "./entry-frames.js";
import { lastBall, sameBalls } from "./entry-game.js";
import { gameOf, teamIn, teamOnShow, waitingEdits } from "./entry-state.js";
import { howMoved, whyInDoubt } from "./entry-stop.js";
import { STOPPED, isClosed } from "./entry-typing.js";
import { swap } from "../live.js";
import { showSaving } from "../post.js";
import { ballsInWords, changesBalls, spellKeys } from "./queue.js";

const $ = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const drawnFrames = new WeakMap(); // for each row, the markup of its frames

export const sheetElement = $("#sheet");
export const isLive = () => sheetElement.dataset.live === "on";

export function sheetDataIn(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return JSON.parse(template.content.querySelector("#sheet-data").textContent);
}

/** The server's markup has every game hidden, so the focus and the scroll can be put back only after a draw. */
export function replaceSheet(state, html) {
  const { scrollTop } = sheetElement;
  const focused = swap(sheetElement, html);
  draw(state);
  sheetElement.scrollTop = scrollTop;
  if (focused) focused.focus({ preventScroll: true });
}

export function draw(state) {
  if (!teamIn(state.sheet, state.side)) state.side = state.sheet.teams[0]?.side ?? 0;
  sheetElement.dataset.side = state.side;
  for (const button of all("[data-team]"))
    button.setAttribute("aria-pressed", Number(button.dataset.team) === state.side);
  for (const team of state.sheet.teams.map(({ side }) => teamOnShow(state, side))) {
    drawTeam(state, team);
    if (team.side === state.side) drawConsole(state, team);
  }
  $("#keypad").hidden = $("#tools").hidden = isClosed(state);
  drawHeld(state);
  drawQuestions(state);
  drawSaving(state);
  followAddress(state);
  dispatchEvent(new Event("drawn"));
}

export function scrollToCursor() {
  sheetElement.querySelector(".active .up")?.scrollIntoView({ block: "nearest" });
}

function drawTeam(state, team) {
  const section = sheetElement.querySelector(`.team[data-side="${team.side}"]`);
  const shown = gameOnShow(state, team);
  const up = isClosed(state) ? undefined : whoIsUp(team);
  section.classList.toggle("active", team.side === state.side);
  section.classList.toggle("unsaved", team.unsaved);
  for (const tab of all("[data-show-game]", section))
    tab.setAttribute("aria-pressed", Number(tab.dataset.showGame) === shown);
  for (const block of all(".game", section)) block.hidden = Number(block.dataset.game) !== shown;
  for (const stored of teamIn(state.sheet, team.side).games) {
    const row = section.querySelector(`[data-game="${stored.game}"] [data-place="${stored.place}"]`);
    const game = gameOf(team, stored);
    row.dataset.bowler = stored.bowler;
    row.classList.toggle("up", Boolean(up) && game === up);
    if (game && stored.game === shown) drawRow(state, row, game, stored);
    else setFrames(row, "");
    row.classList.toggle("passed", team.passed.includes(stored.bowler) && Boolean(game) && isOpen(game));
    row.classList.toggle("picked", Boolean(game) && game === pickedIn(state, team));
  }
  for (const dispute of team.disputes) markOwnVersion(state, team, dispute);
}

function pickedIn(state, team) {
  return state.picked?.side === team.side ? gameOf(team, state.picked) : undefined;
}

function markOwnVersion(state, team, { id, screen, spot: [game], bowler }) {
  const wroteIn = state.trail.some((step) => step.side === team.side && step.game === game && step.bowler === bowler);
  const keep = screen === state.screen ? "entered" : "sheet";
  const label = sheetElement.querySelector(`[data-dispute="${id}"] [data-keep="${keep}"] [data-own]`);
  if (label) label.hidden = keep === "sheet" && !wroteIn;
}

function drawRow(state, row, game, stored) {
  const inPlaceOfFrames = row.querySelector(".no-frames");
  if (inPlaceOfFrames) inPlaceOfFrames.hidden = game.balls.length > 0;
  setFrames(row, inPlaceOfFrames && !game.balls.length ? "" : framesHtml(state.table, game, stored));
  row.classList.toggle("unsaved", !sameBalls(game.balls, stored.balls));
  row.classList.toggle("open", isOpen(game) && !isClosed(state));
  row.querySelector(".who").setAttribute("aria-pressed", row.classList.contains("up"));
}

/** Only when they differ: an element replaced under a finger loses the tap. */
function setFrames(row, html) {
  if ((drawnFrames.get(row) ?? "") === html) return;
  drawnFrames.set(row, html);
  row.querySelector(".frames")?.remove();
  row.querySelector(".who").insertAdjacentHTML("afterend", html);
}

function drawConsole(state, team) {
  const up = isClosed(state) ? undefined : whoIsUp(team);
  const picked = pickedIn(state, team);
  const aboutPicked = picked && `${picked.name} has no ball to throw. The buttons below are for ${picked.name}.`;
  setText($("#up"), up ? `${up.name}, game ${up.game}, frame ${up.turn.frame}` : "No balls left to enter");
  setText($("#echo"), state.note || aboutPicked || (team.unsaved ? state.echo : team.echo) || hint(state));
  $("#echo").classList.toggle("refused", Boolean(state.note));
  drawKeypad(state, up);
  for (const link of all("#tools [data-action]")) {
    const justBowled = link.dataset.action === "score" && gameOf(team, team.latest);
    const game = picked || justBowled || up || team.games[0];
    link.href = `${state.base}${link.dataset.action}/?at=${team.side}.${game.game}.${game.place}`;
  }
}

function hint(state) {
  return state.phone && !isClosed(state) ? "Tap a name to change who is up" : "";
}

function drawKeypad(state, up) {
  const { illegal, keys } = state.queue.held;
  const next = illegal || state.sheet.question ? undefined : up?.position.next;
  for (const button of all("#keypad [data-ball]")) {
    const { key } = button.dataset;
    // A count that takes every pin is a spare, and has its own key.
    button.disabled = !next?.keys[key] || Number(key) === next.standing;
  }
  const step = stepsInReach(state).pop();
  $('#keypad [data-key="S"]').disabled = Boolean(illegal) || !canMarkSplit(state, step);
  $('#keypad [data-key="Backspace"]').disabled = !illegal && !keys.length && !step;
}

function canMarkSplit(state, step) {
  return Boolean(step) && changesBalls(step) && lastBall(state.table, step.now).canSplit;
}

function drawHeld(state) {
  const { keys, why, illegal, fix } = state.queue.held;
  const side = keys.length ? state.queue.held.side : state.side;
  const team = !isClosed(state) && teamIn(state.sheet, side) && teamOnShow(state, side);
  // A screen that only watches this team says nothing until it is given a key.
  const hasStopped = team && (keys.length ? why === STOPPED : state.expected[side]?.isBeingScored && !illegal);
  const moved = hasStopped && !state.waitsForSheet ? howMoved(state, side) : "";
  const doubt = hasStopped && keys.length ? whyInDoubt(state, side) : "";
  let words = doubt || moved || why;
  if (illegal) words = `${illegal} ${state.phone ? "Take back" : "Backspace"} removes that key.`;
  else if (fix === "wanted") words = "Now type the right ball.";
  else if (fix === "entered") words = "Enter puts in the keys that are waiting. Esc discards them.";
  $("#refusal").hidden = !illegal && !keys.length && !moved;
  setText($("#refusal [role=alert]"), $("#refusal").hidden ? "" : words);
  $("#held").hidden = !keys.length && !moved;
  $("#held-keys").hidden = $('[data-do="discard-held"]').hidden = !keys.length;
  setText($("#held b"), spellKeys(keys));
  const enter = $('[data-do="enter-held"]');
  const name = hasStopped && whoIsUp(team)?.name;
  enter.disabled = Boolean(illegal || state.sheet.question || doubt || state.waitsForSheet);
  if (!name) setText(enter, "Enter them");
  else setText(enter, keys.length ? `Enter them from ${name}` : `Go on with ${name}`);
}

function drawQuestions(state) {
  $("#question").hidden = !state.sheet.question;
  setText($("#question span"), state.sheet.question);
  const fromOldCode = ballsInWords(state.fromOldCode.flatMap((queue) => queue.edits)).join("; ");
  $("#old-code").hidden = !fromOldCode;
  setText($("#old-code b"), fromOldCode);
  $("#disputed").hidden = !state.phone || !sheetElement.querySelector(".dispute");
}

function drawSaving(state) {
  const waiting = waitingEdits(state).filter(changesBalls);
  const reason = state.sheet.final ? "final" : state.trouble?.reason;
  showSaving(badgeFor(state, reason, waiting.length), waiting.length);
  $("#shut-out").hidden = !reason || reason === "offline";
  $("#shut-out").classList.toggle("error", reason !== "final" || waiting.length > 0);
  for (const part of all("#shut-out [data-reason]")) part.hidden = part.dataset.reason !== reason;
  setText($("#refused"), state.trouble?.words ?? "");
  const result = state.sheet.result || state.trouble?.result;
  Object.assign($("#result"), { hidden: !result, href: result ?? "" });
  $("#not-saved").hidden = !waiting.length || !["final", "withdrawn", "refused"].includes(reason);
  setText($("#not-saved b"), ballsInWords(waiting).join("; "));
}

function badgeFor(state, reason, waiting) {
  if (reason === "offline" || reason === "fault") return reason;
  if (reason && waiting) return "shut-out";
  return state.sending || state.waitsForSheet ? "sending" : "saved";
}

/** The address changes when the match is moved to other lanes. */
function followAddress(state) {
  const address = sheetElement.querySelector("[data-address]")?.dataset.address;
  if (address && ![address, state.base].includes(location.pathname)) history.replaceState(null, "", address);
}

/** Only when it differs, or a screen reader would say it again. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
