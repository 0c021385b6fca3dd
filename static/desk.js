// What every desk screen shares: forms that open over it, L and ?, and keys that a closed tab left behind.
import { sendLeftover, spelled, store, stored } from "./queue.js";

const $ = (selector) => document.querySelector(selector);
const dialog = $("#dialog");

// A link marked data-form, or inside data-forms, opens in the dialog.
addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[data-form], [data-forms] a:not([data-page])");
  if (link || !target.closest(".menu summary")) $(".menu[open]")?.removeAttribute("open");
  if (target.closest("[data-opens]")) $(`#${target.closest("[data-opens]").dataset.opens}`).showModal();
  if (target.closest("[data-closes]")) dialog.close();
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!dialog.open) {
    dialog.textContent = "Opening…";
    dialog.showModal();
  }
  htmx.ajax("GET", link.href, { source: dialog, target: dialog });
});

dialog.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  if (detail.xhr.status === 204 || page.querySelector("#dialog-title")) return;
  detail.shouldSwap = false; // a refusal, or the sign-in page
  const said = [...page.querySelectorAll("main .error")].map((each) => each.textContent).join(" ");
  trouble(said || "That could not be done. Reload the page, and sign in if it asks.");
});
dialog.addEventListener("htmx:sendError", () => trouble("The server did not answer. Check the network, then try again."));
dialog.addEventListener("htmx:afterSettle", () => {
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("input:checked, input:not([type=hidden], [type=radio]), select, .primary");
  first?.focus();
  first?.select?.();
});
addEventListener("saved", () => dialog.close());

function trouble(words) {
  if (!dialog.querySelector("form")) dialog.replaceChildren($("#trouble").content.cloneNode(true));
  Object.assign(dialog.querySelector("[data-trouble]"), { textContent: words, hidden: false });
}

// In the bowling order, choosing a bowler changes places with them.
dialog.addEventListener("change", ({ target }) => {
  if (!target.dataset.swaps) return;
  const other = [...dialog.querySelectorAll("[data-swaps]")].find((each) => each !== target && each.value === target.value);
  if (other) other.value = other.dataset.swaps = target.dataset.swaps;
  target.dataset.swaps = target.value;
});

const jump = $("#jump");
if (jump) {
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const typing = target.closest("input, textarea, select") && !target.closest("dialog"); // a closed dialog keeps the focus for a moment
    const untouchedCell = target.matches("[data-at]") && target.selectionEnd - target.selectionStart === target.value.length;
    if (event.ctrlKey || event.metaKey || $("dialog[open]") || (typing && !untouchedCell)) return;
    const opens = { l: jump, L: jump, "?": $("#help") }[key];
    if (!opens) return;
    event.preventDefault();
    jump.querySelector("form").reset();
    opens.showModal();
  });
  let timer;
  jump.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => jump.open && target.value && target.form.requestSubmit(), 900);
  });
  jump.addEventListener("submit", () => clearTimeout(timer));
  watchLeftovers(0);
}

/** Keys for other matches go in from here too, and any that cannot are named. */
async function watchLeftovers(quietFor) {
  const others = () => stored().filter((queue) => queue.match !== $("#sheet")?.dataset.match && Date.now() - queue.at >= quietFor);
  for (const queue of others()) await sendLeftover(queue.sender);
  const notices = others().map((queue) => {
    const notice = $("#leftover").content.cloneNode(true);
    Object.assign(notice.querySelector("a"), { href: queue.base, textContent: queue.name });
    notice.querySelector("b").textContent = spelled([...queue.held, ...queue.keys]).join(" ");
    notice.querySelector("button").onclick = ({ target }) => {
      store({ ...queue, keys: [], held: [] });
      target.closest("p").remove();
    };
    return notice;
  });
  if (notices.map((each) => each.textContent).join("") !== $("#unsaved").textContent) $("#unsaved").replaceChildren(...notices);
  setTimeout(watchLeftovers, 3000, 2000);
}
