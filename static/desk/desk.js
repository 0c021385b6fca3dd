// What every desk screen shares: forms that open over it, and the keys L and ?.
import { openDialog, openDialogs } from "./dialogs.js";

const JUMP_AFTER = 900; // ms after the last digit of a lane

const $ = (selector) => document.querySelector(selector);

function onShortcut(event) {
  const { target, key } = event;
  // A dialog that has just closed keeps the focus for a moment.
  const typing = target.closest("input, textarea, select") && !target.closest("dialog");
  const untouchedCell =
    target.matches("[data-at]:not([data-name])") && target.selectionEnd - target.selectionStart === target.value.length;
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

// A phone has none of these.
if ($("#jump")) {
  addEventListener("keydown", onShortcut);
  jumpWhenTyped($("#jump"));
}
