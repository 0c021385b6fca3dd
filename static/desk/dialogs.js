// Forms that open over a desk screen. Safari has no <dialog> before iOS 15.4, so there desk.css makes one by hand.
export const formDialog = document.getElementById("dialog");

const TIMEOUT = 8000; // ms
export const DOUBLE_TAP = 350; // ms
const NO_ANSWER = "The server did not answer. Check the network, then try again.";

let untilReady = async () => {};
let opening = null; // the form that has been asked for, and has not come yet
let typedAhead = false; // keys have been held since the form was sent

export const openDialogs = () => [...document.querySelectorAll("dialog[open]")];

export function openDialog(dialog) {
  if (dialog.hasAttribute("open")) return;
  // eslint-disable-next-line no-restricted-properties -- without it, the lines below open the dialog
  if (dialog.showModal) return dialog.showModal();
  dialog.classList.add("by-hand");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("open", "");
  dialog.querySelector("input, button")?.focus();
}

export function closeDialog(dialog) {
  if (dialog.close) return dialog.close();
  dialog.removeAttribute("open");
  dialog.dispatchEvent(new Event("close"));
}

/** A screen with work on its way to the server gives a function whose promise says when a form may be fetched. */
export function waitBeforeForms(wait) {
  untilReady = wait;
}

export async function openForm(address) {
  if (!formDialog.hasAttribute("open")) formDialog.replaceChildren(copyOf("opening"));
  openDialog(formDialog);
  stopOpening();
  const request = { xhr: null };
  opening = request;
  await untilReady();
  if (opening === request) htmx.ajax("GET", address, { source: formDialog, target: formDialog });
}

function stopOpening() {
  opening?.xhr?.abort();
  opening = null;
}

const copyOf = (template) => document.getElementById(template).content.cloneNode(true);

/**
 * Whether a key was typed at a form that cannot take it: one that is opening or saving, has failed to open, or has
 * come back with something to say while the clerk typed on. The screen holds such a key.
 */
export function isAheadOfForm({ key, target }) {
  if (!formDialog.hasAttribute("open")) return false;
  const form = formDialog.querySelector("form");
  if (!form) return key !== "Enter" || !formDialog.querySelector("[data-trouble]");
  if (form.matches(".htmx-request")) typedAhead = true;
  return form.matches(".htmx-request") || target.matches('[tabindex="-1"]');
}

/** A form that could not open gives way to the next key that is typed. */
export function closeIfFailed() {
  if (!formDialog.querySelector("form") && formDialog.querySelector("[data-trouble]")) closeDialog(formDialog);
}

function showTrouble(words) {
  if (!formDialog.querySelector("form")) {
    formDialog.replaceChildren(copyOf("trouble"));
    formDialog.querySelector("button").focus();
  }
  Object.assign(formDialog.querySelector("[data-trouble]"), { textContent: words, hidden: false });
}

/** A refusal, or the sign-in page, is a whole page: show only what it says. */
function beforeSwap({ detail }) {
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  if (detail.xhr.status === 204 || page.querySelector("#dialog-title")) return;
  detail.shouldSwap = false;
  const said = [...page.querySelectorAll("main .error, main [data-says]")].map((each) => each.textContent).join(" ");
  showTrouble(said || "That could not be done. Reload the page, and sign in if it asks.");
}

/** A question has no default, so that a second Enter does not answer it. Nor do keys typed ahead land in a field. */
function focusForm() {
  const error = typedAhead && formDialog.querySelector(".errorlist");
  const message = formDialog.querySelector("[data-question]") ?? error;
  typedAhead = false;
  if (!message) return focusFirstField();
  message.tabIndex = -1;
  message.focus();
  if (!error) formDialog.querySelector(".actions").scrollIntoView({ block: "nearest" });
}

function focusFirstField() {
  const fields = "input:checked, input:not([type=hidden]):not([type=radio]), select, .primary";
  const first = formDialog.querySelector("[autofocus]") ?? formDialog.querySelector(fields);
  first?.focus();
  first?.select?.();
}

/** In the bowling order, choosing a bowler changes places with them. */
function swapPlaces({ target }) {
  if (!target.dataset.swaps) return;
  const others = [...formDialog.querySelectorAll("[data-swaps]")].filter((each) => each !== target);
  const other = others.find((each) => each.value === target.value);
  if (other) other.value = other.dataset.swaps = target.dataset.swaps;
  target.dataset.swaps = target.value;
}

/** A question was about the form as it was sent, so it goes when a field is changed. */
function dropQuestion() {
  if (!formDialog.querySelector("[data-question]")) return;
  for (const part of formDialog.querySelectorAll("[data-question], [data-answer]")) part.remove();
  formDialog.querySelector('[name="afresh"]').hidden = false;
}

/** For a button that goes when it is tapped: a second tap would press the key or the answer that is there by then. */
export function ignoreSecondTap({ detail: taps }) {
  if (taps) document.body.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP);
}

/** A link marked data-form, or inside data-forms, opens in the dialog. */
function onClick(event) {
  const { target } = event;
  const link = target.closest("a[data-form], [data-forms] a:not([data-page])");
  const opener = target.closest("[data-opens]");
  if (!target.closest(".menu summary")) document.querySelector(".menu[open]")?.removeAttribute("open");
  if (link || target.closest("dialog button, .menu button")) ignoreSecondTap(event);
  if (opener) openDialog(document.getElementById(opener.dataset.opens));
  if (target.closest("[data-closes]")) closeDialog(target.closest("dialog"));
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openForm(link.href);
}

formDialog.addEventListener("htmx:beforeSwap", beforeSwap);
formDialog.addEventListener("htmx:configRequest", ({ detail }) => (detail.timeout = TIMEOUT));
formDialog.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  typedAhead = false;
  if (opening && target === formDialog) opening.xhr = detail.xhr;
});
formDialog.addEventListener("htmx:sendError", () => showTrouble(NO_ANSWER));
formDialog.addEventListener("htmx:timeout", () => showTrouble(NO_ANSWER));
formDialog.addEventListener("htmx:afterSettle", focusForm);
formDialog.addEventListener("close", () => formDialog.hasAttribute("open") || stopOpening());
formDialog.addEventListener("change", swapPlaces);
formDialog.addEventListener("input", dropQuestion);
addEventListener("click", onClick);
addEventListener("saved", () => closeDialog(formDialog));
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelectorAll("dialog.by-hand[open]").forEach(closeDialog);
});
