// What every desk screen shares: forms that open over it, L and ?, and balls that a closed tab left behind.
import { openDialog, openDialogs } from "./dialogs.js";
import { dropAll, nothingHeld, sendBatch, spellEdits, spellKeys, storedQueues, update } from "./queue.js";

const JUMP_AFTER = 900; // ms after the last digit of a lane
const LOOK_EVERY = 3000; // ms between looks for leftovers
const LEFT_AFTER = 2000; // ms without a key before another tab's balls count as left behind

const $ = (selector) => document.querySelector(selector);

function onShortcut(event) {
  const { target, key } = event;
  // A dialog that has just closed keeps the focus for a moment.
  const typing = target.closest("input, textarea, select") && !target.closest("dialog");
  const untouchedCell =
    target.matches("[data-at]") && target.selectionEnd - target.selectionStart === target.value.length;
  if (event.ctrlKey || event.metaKey || openDialogs().length || (typing && !untouchedCell)) return;
  const dialog = { l: $("#jump"), L: $("#jump"), "?": $("#help") }[key];
  if (!dialog) return;
  event.preventDefault();
  $("#jump form").reset();
  openDialog(dialog);
}

function jumpWhenTyped(jump) {
  let timer;
  jump.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => jump.hasAttribute("open") && target.value && target.form.submit(), JUMP_AFTER);
  });
  jump.addEventListener("submit", () => clearTimeout(timer));
}

/** Balls for other matches go in from here too, and any that cannot are named. */
async function watchLeftovers(quietFor) {
  const isLeftover = (queue) => queue.match !== $("#sheet")?.dataset.match && Date.now() - queue.at >= quietFor;
  for (const queue of storedQueues().filter(isLeftover)) await sendAll(queue);
  const notices = storedQueues().filter(isLeftover).map(queueNotice);
  const shown = notices.filter((notice) => notice.querySelector("b").textContent);
  if (shown.map((each) => each.textContent).join("") !== $("#unsaved").textContent)
    $("#unsaved").replaceChildren(...shown);
  setTimeout(watchLeftovers, LOOK_EVERY, LEFT_AFTER);
}

async function sendAll(queue) {
  while (queue.edits.length) {
    const { answer } = await sendBatch(queue);
    if (!answer) return;
  }
}

function queueNotice(queue) {
  return notice(queue, `${spellEdits(queue.edits)} ${spellKeys(queue.held.keys)}`.trim(), () => {
    dropAll(queue);
    update(queue, (copy) => (copy.held = nothingHeld()));
  });
}

function notice(queue, keys, discard) {
  const element = $("#leftover").content.firstElementChild.cloneNode(true);
  Object.assign(element.querySelector("a"), { href: queue.base, textContent: queue.name });
  element.querySelector("b").textContent = keys;
  element.querySelector("button").addEventListener("click", () => {
    discard();
    element.remove();
  });
  return element;
}

// A phone has none of these.
if ($("#jump")) {
  addEventListener("keydown", onShortcut);
  jumpWhenTyped($("#jump"));
  watchLeftovers(0);
}
