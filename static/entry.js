// The entry screen: it queues keys and shows what the server makes of them. It does no bowling arithmetic.
import { swap } from "./live.js";
import { beep, pause, showSaving } from "./post.js";
import { hold, newQueue, sendLeftover, sendSome, settle, spelled, store, stored } from "./queue.js";

const NOTICE = 1000; // ms before someone else's ball counts as seen: a key typed sooner is likely the same ball
const BURST = 300; // ms between keys typed without a look at the screen
const KEYS = /^([0-9XFS/-]|Backspace|Arrow(Left|Right|Up|Down)|Page(Up|Down))$/;

const $ = (selector) => document.querySelector(selector);
const sheet = $("#sheet");
const { match, base, name } = sheet.dataset;
const team = (side) => sheet.querySelector(`.team[data-side="${side}"]`);
const versions = (root) => [0, 1].map((side) => Number(root.querySelector(`.team[data-side="${side}"]`)?.dataset.version ?? 0));

const queue = newQueue(match, base, name, Number(sheet.dataset.side));
// A reload carries on as the same sender, so that Backspace still works. A duplicated tab finds nothing here.
const before = JSON.parse(sessionStorage[base] ?? "null");
sessionStorage.removeItem(base);
if (before) Object.assign(queue, before, { held: [], refusal: "" }, stored().find((each) => each.sender === before.sender));
addEventListener("pagehide", () => (sessionStorage[base] = JSON.stringify(queue)));
addEventListener("pageshow", () => sessionStorage.removeItem(base));

let seen = versions(sheet); // null while a write of our own, made some other way, is not on the screen yet
let state = "saved";
let sending = false;
let waitingSheet, lastKeyAt, refusedInBurst, typedAhead;

function activeSide() {
  const sideOf = (key) => ({ ArrowLeft: 0, ArrowRight: 1 })[key] ?? (key[0] === "@" ? Number(key[1]) : null);
  return queue.keys.map(sideOf).findLast((side) => team(side)) ?? queue.side;
}

function draw() {
  const side = (sheet.dataset.side = activeSide());
  const { up = "", echo = "", legal = "" } = team(side)?.dataset ?? {};
  const stuck = state === "offline" || state === "shut-out";
  for (const button of sheet.querySelectorAll(".switch button")) button.ariaPressed = button.dataset.side == side;
  for (const button of document.querySelectorAll("[data-ball]")) button.disabled = !queue.keys.length && !legal.includes(button.dataset.key);
  const address = sheet.querySelector("[data-address]")?.dataset.address; // it changes when the match is moved
  if (address && ![address, base].includes(location.pathname)) history.replaceState(null, "", address);
  $("#up").textContent = up || "No balls left to enter";
  const said = stuck && queue.keys.length ? `Waiting: ${spelled(queue.keys).slice(-30).join(" ")}` : echo;
  if ($("#echo").textContent !== said) $("#echo").textContent = said;
  $("#refusal").hidden = !queue.refusal;
  if ($("#refusal span").textContent !== queue.refusal) $("#refusal span").textContent = queue.refusal;
  $("#held").hidden = !queue.held.length;
  $("#held b").textContent = spelled(queue.held).join(" ");
  showSaving(state === "saved" && (sheet.dataset.live === "off" || !navigator.onLine) ? "offline" : state, queue.keys.length);
}

function show(html) {
  swap(sheet, html);
  draw();
  team(activeSide())?.querySelector(".up")?.scrollIntoView({ block: "nearest" });
}

function type(...keys) {
  if (!queue.keys.length) queue.seen = seen;
  if (!queue.held.length) queue.refusal = "";
  queue.keys.push(...keys);
  store(queue);
  send();
}

function press(key) {
  refusedInBurst &&= performance.now() - lastKeyAt < BURST;
  lastKeyAt = performance.now();
  if (refusedInBurst) holdKey(key);
  else type(key);
}

function holdKey(key) {
  if (queue.held.length) queue.held.push(key);
  else hold(queue, [key]);
  store(queue);
  draw();
}

async function send() {
  if (state === "saved") state = "sending";
  draw();
  if (sending) return;
  sending = true;
  while (queue.keys.length || !seen) {
    const asking = !seen;
    const result = await sendSome(queue, base);
    state = result.state ?? "sending";
    if (result.state) {
      draw();
      await pause();
      continue;
    }
    if (settle(queue, result)) {
      refusedInBurst = true;
      beep();
    }
    if (result.answer) show(result.answer.html);
    if (asking || seen) seen = versions(sheet);
    queue.seen ??= seen;
  }
  state = "saved";
  sending = false;
  if (waitingSheet) arrived(waitingSheet);
  draw();
}

/** A sheet from the live stream. */
function arrived(html) {
  waitingSheet = sending ? html : null;
  if (sending) return;
  const theirs = versions(new DOMParser().parseFromString(html, "text/html"));
  if (theirs.some((version, side) => version < versions(sheet)[side])) return;
  swap(sheet, html);
  draw();
  setTimeout(() => (seen &&= seen.map((version, side) => Math.max(version, theirs[side]))), NOTICE);
}

function release(choice) {
  const keys = queue.held.splice(0).map((key) => ({ side0: "ArrowLeft", side1: "ArrowRight" })[key] ?? key);
  queue.refusal = "";
  refusedInBurst = typedAhead = false;
  if (choice === "enter" && keys.length) type(...keys);
  store(queue);
  draw();
}

/** Keys that a closed tab left for this match go in first, and any that were refused are shown here. */
async function sendLeftovers() {
  const leftovers = () => stored().filter((each) => each.match === match && each.sender !== queue.sender);
  if (leftovers().length) {
    [sending, seen, state] = [true, null, "sending"];
    draw();
    for (const { sender } of leftovers()) {
      while ((state = await sendLeftover(sender, base))) {
        draw();
        await pause();
      }
    }
    for (const left of leftovers()) {
      queue.held.push(...left.held.splice(0));
      queue.refusal = left.refusal;
      store(queue);
      store(left);
    }
    [sending, state] = [false, "saved"];
  }
  if (location.hash === "#even" && !queue.keys.length && team(1)) queue.side = 1;
  send();
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === "*" ? "X" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if ($("dialog[open] form.htmx-request") && KEYS.test(key)) return typeAhead(key, event);
  if ($("dialog[open]")) return;
  const shortcut = /^[A-Z]$/.test(key) && team(activeSide())?.querySelector(`[data-shortcut="${key}"]`);
  if (KEYS.test(key)) {
    if (!event.repeat) press(key);
  } else if (shortcut) {
    openWhenSaved(key);
  } else if (key === "Escape" || (key === "Enter" && queue.held.length && !event.target.closest("a, button, summary"))) {
    release(key === "Enter" ? "enter" : "discard");
  } else return;
  event.preventDefault();
});

/** A ball typed while a form is being saved goes in after it, or stays held if the form is refused. */
function typeAhead(key, event) {
  event.preventDefault();
  if (!queue.held.length) [typedAhead, queue.refusal] = [true, "These keys were typed while a form was open."];
  holdKey(key);
}

/** Who is up is known only once the keys before have been answered. */
function openWhenSaved(letter) {
  if (state === "sending") setTimeout(openWhenSaved, 30, letter);
  else team(activeSide()).querySelector(`[data-shortcut="${letter}"]`)?.click();
}

addEventListener("click", ({ target }) => {
  const { key, held } = target.closest("a, [data-key], [data-held]")?.dataset ?? {};
  if (held) release(held);
  if (key && !target.closest("[data-ball]:disabled")) press(key);
});
$("#console").addEventListener("mousedown", (event) => event.preventDefault()); // or Enter would press that button again
sheet.addEventListener("fragment", (event) => {
  event.preventDefault();
  arrived(event.detail);
});
addEventListener("saved", () => {
  seen = null;
  if (typedAhead) release("enter");
  send();
});
new MutationObserver(draw).observe(sheet, { attributeFilter: ["data-live"] });
sendLeftovers();
