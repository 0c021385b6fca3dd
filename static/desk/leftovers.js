// Balls that a closed tab left in this browser. They are sent from any desk or phone page, and any that cannot go in
// are listed until someone dismisses them.
import {
  ballsInWords,
  dismissLost,
  dropAll,
  lostBalls,
  nothingHeld,
  sendBatch,
  spellKeys,
  storedQueues,
  update,
} from "./queue.js";

const LOOK_EVERY = 3000; // ms
const LEFT_AFTER = 2000; // ms without a key before another tab's balls count as left behind

const shelf = document.getElementById("unsaved");
const matchOnShow = document.getElementById("sheet")?.dataset.match; // whose own screen sends its balls
let quietFor = 0;

function leftovers() {
  return storedQueues().filter((queue) => queue.match !== matchOnShow && Date.now() - queue.at >= quietFor);
}

async function watch() {
  for (const queue of leftovers()) await sendAll(queue);
  draw();
  quietFor = LEFT_AFTER;
  setTimeout(watch, LOOK_EVERY);
}

async function sendAll(queue) {
  while (queue.edits.length) {
    const waiting = queue.edits.length;
    await sendBatch(queue);
    if (queue.edits.length === waiting) return;
  }
}

function draw() {
  const notices = [...lostBalls().map(lostNotice), ...leftovers().map(waitingNotice)];
  const shown = notices.filter((each) => each.querySelector("li"));
  if (shown.map((each) => each.textContent).join("") !== shelf.textContent) shelf.replaceChildren(...shown);
}

function lostNotice(lost) {
  return notice("lost", lost, ballsInWords(lost.edits), () => dismissLost(lost));
}

function waitingNotice(queue) {
  const lines = ballsInWords(queue.edits);
  if (queue.held.keys.length) lines.push(`Keys that were waiting: ${spellKeys(queue.held.keys)}`);
  return notice("waiting", queue, lines, () => {
    dropAll(queue);
    update(queue, (copy) => (copy.held = nothingHeld()));
  });
}

function notice(kind, { base, name }, lines, forget) {
  const element = document.getElementById("leftover").content.firstElementChild.cloneNode(true);
  for (const part of element.querySelectorAll(`[data-for]:not([data-for="${kind}"])`)) part.remove();
  Object.assign(element.querySelector("a"), { href: base, textContent: name });
  const items = lines.map((line) => Object.assign(document.createElement("li"), { textContent: line }));
  element.querySelector("ul").replaceChildren(...items);
  element.querySelector("button").addEventListener("click", () => {
    forget();
    element.remove();
  });
  return element;
}

addEventListener("balls-lost", draw);
watch();
