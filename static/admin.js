// The admin's autocomplete hides the labelled <select>, and gives what stands in for it no name.
addEventListener("load", () => {
  for (const select of document.querySelectorAll(".admin-autocomplete")) {
    for (const part of select.parentElement.querySelectorAll("[role=combobox], [role=textbox], .select2-search__field")) {
      part.setAttribute("aria-label", select.labels[0].textContent);
    }
  }
});
