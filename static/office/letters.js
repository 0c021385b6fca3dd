// Sending takes a moment for each letter, so the button says that it has begun.
addEventListener("submit", ({ target }) => {
  if (target.id === "send") target.querySelector("button").textContent = "Sending…";
});
