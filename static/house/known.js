// Under a name as it is typed, a list of the people already known. league/forms/known.py gives an input its data.
// The league's own bowlers come from the input's datalist, at once. Everyone else comes from the server.
const PAUSE = 150; // milliseconds without a key, before the server is asked
const MOST_FROM_LEAGUE = 5;

const list = Object.assign(document.createElement("ul"), { id: "known-people", role: "listbox" });
list.ariaLabel = "People already known";
let input = null; // the one that the list is under
let people = [];
let active = -1;
let timer;

function isNameInput(element) {
  return element instanceof HTMLInputElement && "known" in element.dataset;
}

/** The browser's own list would cover this one, so its names are taken over. */
function adopt(field) {
  if (field.list) field.dataset.names = field.list.id;
  field.removeAttribute("list");
  field.setAttribute("role", "combobox");
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-expanded", "false");
}

function inLeague(field) {
  const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
  const names = [...(document.getElementById(field.dataset.names)?.options ?? [])].map((option) => option.value);
  const matching = names.filter((name) => words.every((word) => name.toLowerCase().includes(word)));
  return matching
    .slice(0, words.length ? MOST_FROM_LEAGUE : Infinity)
    .map((name) => ({ name, line: "in this league" }));
}

async function askServer(field) {
  const typed = field.value;
  try {
    const response = await fetch(`${field.dataset.known}?${new URLSearchParams({ q: typed })}`);
    const others = (await response.json()).people;
    if (field === input && field.value === typed) show(field, [...inLeague(field), ...others]);
  } catch {
    // With no answer the name is simply typed, and the server asks about it when the form is sent.
  }
}

function show(field, found) {
  input = field;
  people = found;
  list.replaceChildren(...found.map(option));
  field.after(list);
  list.hidden = !found.length;
  field.setAttribute("aria-controls", list.id);
  field.setAttribute("aria-expanded", String(found.length > 0));
  if (active >= found.length) active = -1;
  place();
  highlight(active);
}

/** It is fixed to the window, so that a table or a dialog that scrolls does not cut it off. */
function place() {
  if (!input) return;
  const box = input.getBoundingClientRect();
  const below = innerHeight - box.bottom;
  const opensUpward = below < 160 && box.top > below;
  list.style.minWidth = `${box.width}px`;
  list.style.maxHeight = `${(opensUpward ? box.top : below) - 8}px`;
  list.style.top = opensUpward ? "auto" : `${box.bottom}px`;
  list.style.bottom = opensUpward ? `${innerHeight - box.top}px` : "auto";
  list.style.left = "0";
  list.style.left = `${Math.max(0, Math.min(box.left, innerWidth - list.offsetWidth))}px`;
}

function option(person, index) {
  const item = Object.assign(document.createElement("li"), { id: `known-person-${index}`, role: "option" });
  const name = Object.assign(document.createElement("b"), { textContent: person.name });
  item.append(name, " ", Object.assign(document.createElement("small"), { textContent: person.line }));
  item.addEventListener("click", () => choose(person));
  return item;
}

function highlight(index) {
  active = index;
  [...list.children].forEach((item, each) => item.setAttribute("aria-selected", String(each === index)));
  input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

function close() {
  clearTimeout(timer);
  input?.setAttribute("aria-expanded", "false");
  input?.removeAttribute("aria-activedescendant");
  list.remove();
  [input, people, active] = [null, [], -1];
}

function choose(person) {
  const field = input;
  field.value = person.name;
  field.dispatchEvent(new Event("input", { bubbles: true })); // which forgets any earlier choice
  close();
  if (!person.person_id) return;
  const note = Object.assign(document.createElement("small"), { className: "known-chosen", textContent: person.line });
  const who = { type: "hidden", name: field.dataset.who, value: person.person_id };
  note.append(Object.assign(document.createElement("input"), who));
  field.after(note);
  showAverage(field, person.average ?? "");
}

/** A choice, or an answer to the server's question, was about the name as it stood then. */
function forgetChoice(field) {
  field.parentElement.querySelector(".known-chosen")?.remove();
  for (const answer of [...document.getElementsByName(field.dataset.who)]) {
    if (answer.type === "hidden") answer.remove();
    else answer.checked = false;
  }
  showAverage(field, "");
}

/** As a placeholder: an average that is left empty is the book's, and one that is typed is the secretary's. */
function showAverage(field, average) {
  for (const box of document.getElementsByName(field.dataset.average)) box.placeholder = average;
}

function onKey(event) {
  if (!isNameInput(event.target) || event.target !== input || !people.length) return;
  if (event.key === "ArrowDown") highlight(Math.min(active + 1, people.length - 1));
  else if (event.key === "ArrowUp") highlight(Math.max(active - 1, -1));
  else if (event.key === "Escape") close();
  else if (["Enter", "Tab"].includes(event.key) && active >= 0) choose(people[active]);
  else return;
  if (event.key === "Tab") return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("focusin", ({ target }) => {
  if (isNameInput(target)) adopt(target);
});
document.addEventListener("click", ({ target }) => {
  if (isNameInput(target) && !target.value && !input) show(target, inLeague(target));
});
document.addEventListener("input", ({ target }) => {
  if (!isNameInput(target)) return;
  adopt(target);
  forgetChoice(target);
  close();
  if (!target.value.trim()) return;
  show(target, inLeague(target));
  timer = setTimeout(askServer, PAUSE, target);
});
document.addEventListener("focusout", ({ target }) => {
  if (target === input) close();
});
document.addEventListener("keydown", onKey, true);
addEventListener("scroll", place, true);
addEventListener("resize", place);
list.addEventListener("mousedown", (event) => event.preventDefault()); // or the input would lose the focus first
