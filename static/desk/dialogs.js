// Forms that open over a desk screen. Safari has no <dialog> before iOS 15.4, so there desk.css makes one by hand.
export const formDialog = document.getElementById("dialog");

let untilReady = async () => {};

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
  if (!formDialog.hasAttribute("open")) formDialog.textContent = "Opening…";
  openDialog(formDialog);
  await untilReady();
  htmx.ajax("GET", address, { source: formDialog, target: formDialog });
}

function showTrouble(words) {
  if (!formDialog.querySelector("form")) {
    formDialog.replaceChildren(document.getElementById("trouble").content.cloneNode(true));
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

/** A link marked data-form, or inside data-forms, opens in the dialog. */
function onClick(event) {
  const { target } = event;
  const link = target.closest("a[data-form], [data-forms] a:not([data-page])");
  const opener = target.closest("[data-opens]");
  if (!target.closest(".menu summary")) document.querySelector(".menu[open]")?.removeAttribute("open");
  if (opener) openDialog(document.getElementById(opener.dataset.opens));
  if (target.closest("[data-closes]")) closeDialog(target.closest("dialog"));
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openForm(link.href);
}

formDialog.addEventListener("htmx:beforeSwap", beforeSwap);
formDialog.addEventListener("htmx:sendError", () =>
  showTrouble("The server did not answer. Check the network, then try again."),
);
formDialog.addEventListener("htmx:afterSettle", focusFirstField);
formDialog.addEventListener("change", swapPlaces);
addEventListener("click", onClick);
addEventListener("saved", () => closeDialog(formDialog));
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelectorAll("dialog.by-hand[open]").forEach(closeDialog);
});
