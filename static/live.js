// Keeps the element with data-stream up to date from server-sent events, and says when it is not.
// It sets data-live on that element to "connecting", "on" or "off".
const LONGEST_SILENCE = 40000; // the server pings every 15 seconds
const LONGEST_PRESS = 1000; // for which a press holds an update back
const RENEWAL_GAP = 10000; // between tries for a new address
const SHUT_OUT = "Out of date: this page has gone, or your sign-in or link has ended. Reload it.";
const FOCUSABLE = "a, button, summary, [tabindex]";

const target = document.querySelector("[data-stream]");
const staleNotice = document.getElementById("stale");
const RECONNECTING = staleNotice.textContent;
let source, connectionTimer, deliveryTimer, latestHtml, pressedAt;
let renewedAt = -Infinity;

/** Where an element is, in words that stay true when rows change places: its section, whose row, and which column. */
function placeOf(element) {
  const section = element.closest("section[id]");
  const row = element.closest("tr, li > div, li");
  const owner = row && row.querySelector("a");
  const cell = owner && element.closest("td");
  const heading = cell && cell.closest("table").rows[0].cells[cell.cellIndex];
  return [section && section.id, owner && owner.getAttribute("href"), heading && heading.textContent].join("|");
}

/** Swap in a fragment, keeping what the reader had open, focused or scrolled. Returns what it gave the focus to. */
export function swap(element, html) {
  const all = (selector) => [...element.querySelectorAll(selector)];

  /** A function that finds the same thing again in the new fragment. */
  function finder(selector, old) {
    const place = placeOf(old);
    const alike = () => all(selector).filter((each) => placeOf(each) === place);
    const index = alike().indexOf(old);
    return () => alike()[index];
  }

  const active = document.activeElement;
  const findFocused = all(FOCUSABLE).includes(active) && finder(FOCUSABLE, active);
  const findOpen = all("details[open]").map((details) => finder("details", details));
  const scrolledBy = all(".scroll").map((box) => box.scrollLeft);

  if (window.htmx) htmx.swap(element, html, { swapStyle: "innerHTML" });
  else element.innerHTML = html; // a television's page, whose browser may be too old for htmx

  for (const details of findOpen.map((find) => find())) {
    if (details) details.open = true;
  }
  all(".scroll").forEach((box, index) => {
    if (scrolledBy[index]) box.scrollLeft = scrolledBy[index];
  });
  const focused = findFocused && findFocused();
  if (focused) focused.focus({ preventScroll: true });
  element.dispatchEvent(new Event("swapped"));
  return focused;
}

function connect() {
  disconnect();
  if (document.hidden) return; // a browser allows only six streams to one server
  source = new EventSource(target.dataset.stream);
  connectionTimer = setTimeout(lost, LONGEST_SILENCE);
  source.onerror = () => {
    if (source.readyState === EventSource.CLOSED) renewAddress(); // the server answered, and refused
    lost();
  };
  source.addEventListener("ping", alive);
  source.onmessage = ({ data }) => {
    alive();
    if (data === latestHtml) return;
    latestHtml = data;
    deliver();
  };
}

/** A stream's address ends with its sign-in. If this page is still open to its reader, take the address it has now. */
async function renewAddress() {
  if (performance.now() - renewedAt < RENEWAL_GAP) return;
  renewedAt = performance.now();
  const response = await fetch(location.href).catch(() => null);
  if (!response) return;
  const isShutOut = response.redirected || [403, 404].includes(response.status);
  staleNotice.textContent = isShutOut ? SHUT_OUT : RECONNECTING;
  if (isShutOut || !response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const renewed = page.querySelector("[data-stream]");
  if (renewed) target.dataset.stream = renewed.dataset.stream;
}

function deliver() {
  clearTimeout(deliveryTimer);
  // A link replaced between press and release is not followed.
  if (target.matches(":active") && performance.now() - pressedAt < LONGEST_PRESS) {
    deliveryTimer = setTimeout(deliver, 50);
    return;
  }
  // A page that has its own idea of when to swap cancels this event.
  const event = new CustomEvent("fragment", { detail: latestHtml, cancelable: true });
  if (target.dispatchEvent(event)) swap(target, latestHtml);
}

function disconnect() {
  if (source) source.close();
  clearTimeout(connectionTimer);
}

function alive() {
  staleNotice.hidden = true;
  staleNotice.textContent = RECONNECTING;
  target.dataset.live = "on";
  clearTimeout(connectionTimer);
  connectionTimer = setTimeout(lost, LONGEST_SILENCE);
}

function lost() {
  disconnect();
  staleNotice.hidden = false;
  target.dataset.live = "off";
  connectionTimer = setTimeout(connect, 1000 + Math.random() * 2000);
}

if (target) {
  connect();
  target.dataset.live = "connecting";
  target.addEventListener("pointerdown", () => {
    pressedAt = performance.now();
  });
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
}

/** Close the working that is open under a dotted number. */
function closeWorking() {
  const working = document.querySelector(".why[open]");
  if (working) working.open = false;
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeWorking();
});
addEventListener("click", (event) => {
  if (!event.target.closest(".why")) closeWorking();
  const menu = document.querySelector(".menu[open]");
  if (menu && !menu.contains(event.target)) menu.open = false;
  if (event.target.closest("[data-print]")) print();
});
