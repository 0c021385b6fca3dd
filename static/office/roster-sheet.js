// The roster sheet by keyboard: Enter goes down a column, as in a spreadsheet, and never saves by accident.
const sheet = document.getElementById("roster-sheet");
let isUnsaved = "unsaved" in sheet.dataset;

function nextDown(cell, step) {
  const { column } = cell.dataset;
  if (!column) return cell.closest("section").querySelector("[data-column]"); // from a team's own fields
  const cells = [...sheet.querySelectorAll(`[data-column="${column}"]`)];
  return cells[cells.indexOf(cell) + step] ?? sheet.querySelector("button.primary");
}

sheet.addEventListener("keydown", (event) => {
  const { target, key, shiftKey } = event;
  if (key !== "Enter" || event.defaultPrevented || !target.matches("input:not([type=radio])")) return;
  event.preventDefault();
  const next = nextDown(target, shiftKey ? -1 : 1);
  next.focus();
  next.select?.();
});

/** A team's list of captains follows its names as they are typed. A captain typed onto another line stays captain. */
function listCaptains(team) {
  const list = team.querySelector(".captain select");
  if (!list) return;
  list.dataset.chosen ??= list.selectedOptions[0].text;
  const options = [...list.options].slice(1);
  const names = team.querySelectorAll('[data-column="name"]');
  options.forEach((option, index) => (option.textContent = names[index].value.trim() || `Bowler ${index + 1}`));
  const captain = options.find((option) => option.text.toLowerCase() === list.dataset.chosen.toLowerCase());
  if (captain) captain.selected = true;
}

sheet.addEventListener("input", ({ target }) => {
  isUnsaved = true;
  delete target.dataset.chosen; // if it is the list of captains, another has been chosen
  listCaptains(target.closest("section"));
});
sheet.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});

sheet.querySelector("[aria-invalid]")?.focus();
