// On a phone whose link has ended: the totals that it still holds for that match, until someone dismisses them.
import { forget, storedEdits } from "../outbox.js";

const notice = document.getElementById("unsaved-totals");
const edits = storedEdits().filter((edit) => edit.page.startsWith(notice.dataset.under));
const lines = edits.map(({ label, text }) => `${label}: ${text || "cleared"}`);

notice.hidden = !edits.length;
notice
  .querySelector("ul")
  .append(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
notice.querySelector("button").addEventListener("click", () => {
  edits.forEach(forget);
  notice.hidden = true;
});
