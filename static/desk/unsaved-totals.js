// On a phone whose link has ended: the totals that it still holds for that match, until someone dismisses them.
// Those that the secretary has not heard of are passed on.
import { forget, keepRefused, storedEdits } from "../outbox.js";
import { post } from "../post.js";

const notice = document.getElementById("unsaved-totals");

function held() {
  return storedEdits().filter((edit) => edit.page.startsWith(notice.dataset.under));
}

function draw() {
  const items = held().map(({ label, text, problem }) => {
    const item = document.createElement("li");
    const next = problem?.reported ? "The secretary has been sent it." : "Show it to the desk.";
    item.textContent = `${label}: ${text || "cleared"}. ${next}`;
    return item;
  });
  notice.hidden = !items.length;
  notice.querySelector("ul").replaceChildren(...items);
}

notice.querySelector("button").addEventListener("click", () => {
  held().forEach(forget);
  draw();
});

async function passOn() {
  for (const edit of held()) {
    const { url, at, bowler, text, was, proof, problem, isDraft } = edit;
    if (!proof || problem?.reported || isDraft) continue; // a draft may be half typed
    const { said } = await post(url, { at, bowler, text, was, proof });
    if (!said?.reported) continue;
    keepRefused(edit, { words: "It came after the match was final.", button: "Save it", reported: true });
    draw();
  }
}

draw();
passOn();
