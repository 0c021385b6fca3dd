// The entry screen: it turns keys and taps into changes of one state (entry-state.js), then draws and saves.
import { DOUBLE_TAP, closeIfFailed, ignoreSecondTap, isAheadOfForm, openDialogs, waitBeforeForms } from "./dialogs.js";
import { chooseBowler, isBallKey, showGame, switchTeam } from "./entry-actions.js";
import { whoIsUp } from "./entry-cursor.js";
import * as server from "./entry-server.js";
import { newState, remember, teamOnShow } from "./entry-state.js";
import { howMoved } from "./entry-stop.js";
import { discardHeld, enterHeld, holdForForm, isClosed, press } from "./entry-typing.js";
import { draw, isLive, scrollToCursor, sheetDataIn, sheetElement } from "./entry-view.js";

const POLL = 3000; // ms between looks at the sheet while the stream is down, or the last look failed
const NAMED_KEYS = /^(Backspace|Arrow(Left|Right|Up|Down)|Page(Up|Down))$/;
const NOT_FOR_THE_SHEET = [" ", ",", "|", "L", "?"]; // separators, and the keys of every desk screen
const BUTTONS = {
  "enter-held": enterHeld,
  "discard-held": discardHeld,
  "enter-old": server.enterFromOldCode,
  "discard-old": server.discardFromOldCode,
  "discard-unsaved": server.discardUnsaved,
  retry: server.refresh,
};

const state = newState({
  match: sheetElement.dataset.match,
  base: sheetElement.dataset.base,
  name: sheetElement.dataset.name,
  proof: sheetElement.dataset.proof,
  phone: document.body.classList.contains("phone"),
  table: JSON.parse(document.getElementById("ball-states").textContent),
  sheet: sheetDataIn(sheetElement.innerHTML),
});
let sidesInStep = []; // those on which the screen had not stopped when the form was opened

/** After anything that the clerk does. */
function changed() {
  remember(state);
  server.save(state);
  draw(state);
  scrollToCursor();
}

function onKeyDown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
  const key = event.key.length === 1 ? event.key.toUpperCase().replace("*", "X") : event.key;
  if (openDialogs().length) return onKeyOverDialog(event, key);
  // A dialog that has just closed keeps the focus for a moment.
  if (event.target.closest("input, textarea, select") && !event.target.closest("dialog")) return;
  const handle = handlerFor(key, event.target);
  if (!handle) return;
  event.preventDefault();
  if (event.repeat) return;
  // A button that was clicked earlier would take the Enter that is meant for held keys.
  if (isBallKey(key)) document.activeElement.blur();
  handle();
  changed();
}

function handlerFor(key, target) {
  const { held } = state.queue;
  if (key === "Escape") return () => discardHeld(state);
  if (key === "Enter") return enterHandler(target);
  if (isClosed(state) || NOT_FOR_THE_SHEET.includes(key)) return null;
  if (toolFor(key) && !held.illegal) return () => openTool(key);
  return key.length === 1 || NAMED_KEYS.test(key) ? () => press(state, key) : null;
}

function toolFor(key) {
  return /^[A-Z]$/.test(key) ? document.querySelector(`#tools [data-shortcut="${key}"]`) : null;
}

/** A tool is for whoever is up, so it waits for any balls that were typed before it and are waiting for the sheet. */
async function openTool(key) {
  while (state.waitsForSheet) await new Promise((resume) => addEventListener("drawn", resume, { once: true }));
  toolFor(key)?.click();
}

function enterHandler(target) {
  if (target.closest("a, button, summary") && !target.closest("dialog")) return null; // Enter presses that
  if (state.sheet.question) return () => document.querySelector("#question a").click();
  return () => enterHeld(state);
}

/** Keys belong to a form that is on show. While it opens or saves, or if it could not open, balls are held. */
function onKeyOverDialog(event, key) {
  const isForSheet = isBallKey(key) || key === "S" || NAMED_KEYS.test(key);
  if (!isForSheet || !isAheadOfForm(event)) return;
  event.preventDefault();
  holdForForm(state, key);
  closeIfFailed();
  draw(state);
}

function onClick(event) {
  const { target } = event;
  if (target.closest("a, summary, dialog, :disabled") || !target.closest("#console, .team, .switch, .dispute")) return;
  if (document.activeElement.matches("input")) document.activeElement.blur();
  const button = target.closest("button")?.dataset ?? {};
  if (button.do === "show-disputes") return sheetElement.querySelector(".dispute").scrollIntoView({ block: "center" });
  if (button.do || button.keep) ignoreSecondTap(event);
  if (button.key) tapKey(button.key, event.timeStamp);
  else if (button.do) BUTTONS[button.do](state);
  else if (button.keep) server.chooseVersion(state, target.closest(".dispute").dataset.dispute, button.keep);
  else if (button.team) switchTeam(state, Number(button.team));
  else if (target.closest(".team")) tapTeam(target);
  else return;
  changed();
}

/** A finger that bounces on a key which ends a frame would give the next bowler the same ball. */
function tapKey(key, at) {
  const last = state.lastTap;
  if (last?.key === key && last.endedFrame && at - last.at < DOUBLE_TAP) {
    state.note = `A double tap counts once. Tap ${key} again for another.`;
    return;
  }
  const before = currentTurn();
  press(state, key);
  state.lastTap = { key, at, endedFrame: isBallKey(key) && currentTurn() !== before };
}

function currentTurn() {
  const up = whoIsUp(teamOnShow(state, state.side));
  return `${up?.game} ${up?.bowler} ${up?.turn.frame}`;
}

function tapTeam(target) {
  const side = Number(target.closest(".team").dataset.side);
  const row = target.closest(".bowler");
  const tab = target.closest("[data-show-game]");
  state.lastTap = state.picked = null;
  state.note = "";
  switchTeam(state, side);
  if (tab) showGame(state, Number(tab.dataset.showGame));
  if (!row || isClosed(state)) return;
  chooseBowler(state, side, { game: Number(row.closest(".game").dataset.game), bowler: row.dataset.bowler });
}

function beforeForm() {
  sidesInStep = state.sheet.teams.map(({ side }) => side).filter((side) => !howMoved(state, side));
  return server.untilSent(state);
}

function onFormSaved() {
  state.viewing = [null, null];
  state.picked = null;
  server.catchUp(state, sidesInStep).then(changed);
}

/** The stream ends without a reason, so ask for the sheet: the answer says whether it is the network or the code. */
function watchStream() {
  const isCutOff = () => sheetElement.dataset.live === "off" || ["offline", "fault"].includes(state.trouble?.reason);
  const look = () => isCutOff() && !document.hidden && server.refresh(state);
  const onChange = ([{ oldValue }]) => {
    if (oldValue === sheetElement.dataset.live) return;
    if (!isLive() || state.trouble) server.refresh(state);
  };
  new MutationObserver(onChange).observe(sheetElement, { attributeFilter: ["data-live"], attributeOldValue: true });
  setInterval(look, POLL);
  sheetElement.addEventListener("fragment", (event) => {
    event.preventDefault();
    server.takeStreamed(state, event.detail);
  });
}

addEventListener("keydown", onKeyDown);
addEventListener("click", onClick);
addEventListener("saved", onFormSaved);
// A button that took the focus would be pressed again by Enter.
addEventListener(
  "mousedown",
  (event) => event.target.closest("#console button, .team button, .dispute button") && event.preventDefault(),
);
waitBeforeForms(beforeForm);
watchStream();
if (location.hash === "#even") switchTeam(state, 1);
server.takeOverLeftovers(state);
draw(state);
