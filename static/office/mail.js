// Choosing another mail server opens the fields that it needs.
addEventListener("change", ({ target }) => {
  if (target.name === "provider") target.form.querySelector("details").open = target.value === "other";
});
