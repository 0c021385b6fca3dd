// Copies the week in brief when its text is opened. Without this script the text is there to select.
const box = document.getElementById("copy");

box.querySelector("summary").addEventListener("click", (event) => {
  event.preventDefault();
  box.open = true;
  const text = box.querySelector("textarea");
  text.focus();
  text.setSelectionRange(0, text.value.length);
  // navigator.clipboard is only for HTTPS, which a server on the centre's own network seldom has.
  const copied = document.execCommand("copy");
  box.querySelector("[role=status]").textContent = copied ? "Copied. Paste it into your chat." : "Copy the text below.";
});
