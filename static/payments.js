// The payments grid. An envelope is sent as all that its bowler paid that night, so sending it again is harmless.
const form = document.getElementById("envelopes");
const trouble = document.getElementById("trouble");
const cells = [...form.querySelectorAll("input[data-due]")]; // defaultValue is what the server holds
const waiting = new Map(); // cell to amount, in the order typed
const refused = new Map(); // cell to the reason
let sending = false;

function tell(problem) {
  const reasons = [...refused].map(([cell, reason]) => `${cell.labels[0].textContent}: ${reason}`);
  trouble.textContent = problem ?? reasons.join(" ");
  trouble.hidden = !trouble.textContent;
  for (const cell of cells) {
    cell.ariaInvalid = refused.has(cell);
    cell.closest("tr").classList.toggle("waiting", waiting.has(cell));
  }
}

function save(cell) {
  if (cell.value === (waiting.get(cell) ?? cell.defaultValue) && !refused.has(cell)) return;
  waiting.set(cell, cell.value);
  cell.closest("tr").classList.add("waiting");
  if (!sending) sendAll();
}

async function sendAll() {
  sending = true;
  while (waiting.size) {
    const [[cell, amount]] = waiting;
    const answer = await send(cell, amount);
    if (typeof answer === "string") {
      tell(`${waiting.size} not saved yet. ${answer}`);
      await new Promise((resolve) => setTimeout(resolve, 2000));
      continue;
    }
    if (waiting.get(cell) === amount) waiting.delete(cell);
    answer.error ? refused.set(cell, answer.error) : refused.delete(cell);
    show(answer, cell, amount);
    tell();
  }
  sending = false;
}

/** The server's answer, or why there was none. */
async function send(cell, amount) {
  const body = new URLSearchParams({ payer: cell.id, amount, was: cell.defaultValue });
  const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=(\w+)/)?.[1] }; // signing in again renews it
  try {
    const response = await fetch("", { method: "POST", body, headers, signal: AbortSignal.timeout(10000) });
    if (response.redirected || response.status === 403) return "Sign in again in another tab, and keep this one open.";
    if (response.status === 404) return { error: "No longer in this league’s books. Reload the page." };
    return await response.json();
  } catch {
    return "The server is not answering. Keep this page open: it goes on trying.";
  }
}

function show({ lines, teams, drawer }, sent, amount) {
  if (!lines) return;
  for (const cell of cells) {
    const line = lines[cell.id] ?? { paid: "", left: "–", settled: true };
    const typing = cell.value !== (cell === sent ? amount : cell.defaultValue);
    // A cell being typed in keeps what its clerk saw there, so that another clerk's entry is not replaced unseen.
    if (cell !== sent && (typing || waiting.has(cell))) continue;
    const value = typing || refused.has(cell) ? cell.value : line.paid;
    const changed = value !== cell.value;
    if (cell.defaultValue !== line.paid) cell.defaultValue = line.paid;
    if (cell.value !== value) cell.value = value;
    if (changed && cell === document.activeElement) cell.select();
    cell.closest("tr").classList.toggle("settled", line.settled);
    cell.closest("tr").querySelector(".left").textContent = line.left;
  }
  for (const sum of form.querySelectorAll("[data-team]")) sum.textContent = teams[sum.dataset.team] ?? "0.00";
  document.getElementById("drawer").innerHTML = drawer;
}

function move(cell, step, amount) {
  if (amount) cell.value = amount;
  const next = cells[cells.indexOf(cell) + step];
  next ? next.focus() : save(cell);
  (next ?? cell).select();
}

form.addEventListener("keydown", (event) => {
  const cell = event.target;
  if (!cells.includes(cell) || event.ctrlKey || event.metaKey || event.altKey) return;
  const [full, week] = [[1, cell.dataset.due], [1, form.dataset.fee]];
  const keys = { f: full, "+": full, w: week, "*": week, enter: [1], arrowdown: [1], arrowup: [-1] };
  const action = keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  move(cell, ...action);
});
form.addEventListener("click", ({ target }) => {
  const cell = target.matches("button") && target.nextElementSibling;
  if (!cell) return;
  cell.value = cell.dataset.due;
  save(cell);
  if (matchMedia("(pointer: fine)").matches) move(cell, 1); // on a touch screen that would raise the keyboard
});
form.addEventListener("focusout", ({ target }) => cells.includes(target) && save(target));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("beforeunload", (event) => cells.some((cell) => cell.value !== cell.defaultValue) && event.preventDefault());

const first = cells.find((cell) => !cell.value && cell.dataset.due) ?? cells[0];
first?.focus();
first?.select();
