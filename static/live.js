// Keeps the element with data-stream up to date from server-sent events, and says when it is not.
const SILENCE = 40000; // the server pings every 15 seconds
const CLICK = 1000; // the longest that a press holds an update back
const target = document.querySelector("[data-stream]");
const stale = document.getElementById("stale");
let source, timer, latest, postponed, pressedAt;

/** Swap in a fragment, keeping what the reader had open, focused or scrolled. */
export function swap(element, html) {
  const all = (selector) => [...element.querySelectorAll(selector)];
  const focusable = "a, button, summary, [tabindex]";
  const focus = all(focusable).indexOf(document.activeElement);
  const open = all("details").map((each) => each.open);
  const scrolled = all(".scroll").map((each) => each.scrollLeft);
  htmx.swap(element, html, { swapStyle: "innerHTML" });
  all("details").forEach((each, index) => (each.open = Boolean(open[index])));
  all(".scroll").forEach((each, index) => scrolled[index] && (each.scrollLeft = scrolled[index]));
  all(focusable)[focus]?.focus({ preventScroll: true });
}

function connect() {
  disconnect();
  if (document.hidden) return; // a browser allows only six streams to one server
  source = new EventSource(target.dataset.stream);
  timer = setTimeout(lost, SILENCE);
  source.onerror = lost;
  source.addEventListener("ping", alive);
  source.onmessage = ({ data }) => {
    alive();
    if (data === latest) return;
    latest = data;
    deliver();
  };
}

function deliver() {
  clearTimeout(postponed);
  // A link replaced between press and release is not followed.
  if (target.matches(":active") && performance.now() - pressedAt < CLICK) return (postponed = setTimeout(deliver, 50));
  // A page that has its own idea of when to swap cancels this event.
  if (target.dispatchEvent(new CustomEvent("fragment", { detail: latest, cancelable: true }))) swap(target, latest);
}

function disconnect() {
  source?.close();
  clearTimeout(timer);
}

function alive() {
  stale.hidden = true;
  target.dataset.live = "on";
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
}

function lost() {
  disconnect();
  stale.hidden = false;
  target.dataset.live = "off";
  timer = setTimeout(connect, 1000 + Math.random() * 2000);
}

if (target) {
  connect();
  target.addEventListener("pointerdown", () => (pressedAt = performance.now()));
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
}

// A figure's working closes on Escape or a tap elsewhere.
const closeWorking = () => document.querySelector(".why[open]")?.removeAttribute("open");
addEventListener("keydown", (event) => event.key === "Escape" && closeWorking());
addEventListener("click", (event) => {
  if (!event.target.closest(".why")) closeWorking();
  if (event.target.closest("[data-print]")) print();
});
