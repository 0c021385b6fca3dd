// The playoff forms show only what applies, and swap two teams when one is chosen for the other's place.
const places = [...document.querySelectorAll("select[data-order]")];
const form = document.querySelector(".step form");
const FEWEST_FOR_THIRD_PLACE = 4;
let chosen = places.map((place) => place.value);

function swapInto(changed) {
  const other = places.find((place) => place !== changed && place.value && place.value === changed.value);
  if (other) other.value = chosen[places.indexOf(changed)];
  chosen = places.map((place) => place.value);
}

function show(control, applies) {
  control.closest(".field").hidden = !applies;
}

function showWhatApplies() {
  const fields = form.elements;
  const teams = Number(fields.teams.value);
  const isKnockout = fields.kind.value === "knockout";
  places.forEach((place, index) => show(place, index < teams));
  show(fields.third_place, isKnockout && teams >= FEWEST_FOR_THIRD_PLACE);
  show(fields.apart, isKnockout && teams > 2);
}

for (const place of places) place.addEventListener("change", () => swapInto(place));
if (form.elements.teams) {
  form.addEventListener("change", showWhatApplies);
  addEventListener("pageshow", showWhatApplies);
  showWhatApplies();
}
// The Back button puts the choices back without a change.
addEventListener("pageshow", () => {
  chosen = places.map((place) => place.value);
});
