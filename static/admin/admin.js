// The admin's autocomplete hides the labelled <select>, and gives what stands in for it no name.
const STAND_INS = "[role=combobox], [role=textbox], .select2-search__field";

window.django?.jQuery?.(() => {
  for (const select of document.querySelectorAll(".admin-autocomplete")) {
    for (const part of select.parentElement.querySelectorAll(STAND_INS)) {
      part.removeAttribute("aria-labelledby");
      part.setAttribute("aria-label", select.labels[0].textContent);
    }
  }
});
