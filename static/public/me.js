// "This is me". The device remembers one person, and fetches their page, which is the same for everyone.
// So no other page differs by who reads it: the home page borrows from that page, and rows are marked from it.
import { swap } from "../live.js";

const KEY = "me";
const REFRESH_GAP = 30000; // the home page changes with every ball, and a person's page far less often
const ROWS = "tbody tr, .matches li > div, .brief dd, .team-key li, .leagues div";

const home = document.getElementById("me");
const choice = document.getElementById("this-is-me");
let addresses = []; // of their own pages and their teams'
let nameHere = null; // in the league that this page belongs to
let refreshTimer;

/** The id and name of whoever this device belongs to, or null. */
function remembered() {
  return JSON.parse(localStorage.getItem(KEY));
}

function remember(me) {
  localStorage.setItem(KEY, JSON.stringify(me));
  addresses = [];
  nameHere = null;
  if (home) home.querySelector("[data-leagues]").replaceChildren();
  start();
}

/**
 * A row that links to a bowler is that bowler's, and any other is its teams'.
 * With no links, as on a scoresheet, it goes by name.
 */
function isMine(row) {
  const links = [...row.querySelectorAll("a")].map((link) => link.getAttribute("href"));
  if (!links.length) return row.querySelector(".text")?.textContent.trim() === nameHere;
  const bowlers = links.filter((link) => /\/bowlers\/\d+\/$/.test(link));
  return (bowlers.length ? bowlers : links).some((link) => addresses.includes(link));
}

function markRows() {
  for (const row of document.querySelectorAll(ROWS)) row.classList.toggle("mine", isMine(row));
  const teamNumber = document.querySelector(".team-key .mine b")?.textContent;
  for (const cell of document.querySelectorAll(".schedule td:not(.text, :first-child)")) {
    cell.classList.toggle("mine", cell.textContent.split(" v ").includes(teamNumber));
  }
}

/** The part of a person's page that says where they bowl. Null if there is no such person any more. */
async function fetchPerson(id) {
  const response = await fetch(`/bowlers/${id}/`, { cache: "no-store" });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("person");
}

async function refresh() {
  clearTimeout(refreshTimer);
  refreshTimer = null;
  const me = remembered();
  if (!me) return;
  const person = await fetchPerson(me.id).catch(() => undefined);
  if (remembered()?.id !== me.id) return;
  if (home) home.querySelector("[data-trouble]").hidden = person !== undefined;
  if (person === undefined) refreshSoon();
  else if (person === null) show(null);
  else showPerson(me, person);
}

function refreshSoon() {
  refreshTimer ??= setTimeout(refresh, REFRESH_GAP);
}

function showPerson(me, person) {
  addresses = person.dataset.addresses.split(" ");
  const leagues = [...person.querySelectorAll("[data-league]")].map((section) => section.dataset);
  nameHere = leagues.find(({ league }) => location.pathname.startsWith(league))?.name ?? null;
  show({ ...me, name: person.dataset.name });
  if (home) swap(home.querySelector("[data-leagues]"), person.innerHTML);
  markRows();
}

/** Say whose device this is, on the home page or a bowler's. */
function show(me) {
  if (home) {
    home.hidden = !me;
    home.querySelector(".whose b").textContent = me?.name;
    document.getElementById("who").hidden = Boolean(me);
  }
  if (choice) {
    const isChosen = me?.id === choice.dataset.id;
    choice.hidden = false;
    choice.querySelector("[data-choose]").setAttribute("aria-pressed", isChosen);
    document.getElementById("chosen").hidden = !isChosen;
  }
}

function start() {
  show(remembered());
  markRows();
  refresh();
}

addEventListener("click", ({ target }) => {
  if (target.closest("[data-choose]")) remember({ id: choice.dataset.id, name: choice.dataset.name });
  if (target.closest("[data-forget]")) remember(null);
});
document.querySelector("[data-stream]")?.addEventListener("swapped", () => {
  markRows();
  if (home) refreshSoon();
});
// Coming back to a tab, or by the Back button, does not load the page again.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) start();
});
start();
