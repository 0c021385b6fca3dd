// A button with data-ticks="WORD" ticks just those boxes of its form whose data-is has that word.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-ticks]");
  if (!button) return;
  for (const box of button.form.querySelectorAll("[data-is]")) {
    box.checked = box.dataset.is.split(" ").includes(button.dataset.ticks);
  }
});
