// Sending to the server over a network that may be down.
const TIMEOUT = 8000;
const PAUSE = 1500;
const BADGES = {
  saved: "Saved",
  sending: "Sending…",
  offline: "Offline",
  fault: "Server fault",
  refused: "Not all saved",
  "shut-out": "Not saved",
};

/**
 * Send those fields, or with none, read the address. Resolves to one of:
 * - { answer }: the server's JSON;
 * - { refused }: why it will never be taken;
 * - { state, said }: it may be sent again later. The state is "offline", "fault" or "shut-out".
 *   A fault also says whether it `willPass`, as when the database is busy or down, or the disk is full.
 */
export async function post(url, fields) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { "X-CSRFToken": csrfToken() },
      redirect: "manual",
      signal: controller.signal,
    });
    return await outcome(response);
  } catch (error) {
    return { state: "offline" };
  } finally {
    clearTimeout(timer);
  }
}

/** Read afresh each time, since signing in again changes it. */
function csrfToken() {
  const found = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/);
  return found ? found[1] : "";
}

async function outcome(response) {
  const isJson = response.headers.get("Content-Type") === "application/json";
  const said = isJson ? await response.json() : undefined;
  if ((response.ok || response.status === 422) && said) return { answer: said };
  if (response.status === 400 && said) return { refused: said.refusal };
  if (response.status === 404) return { refused: "That is no longer there. Reload the page." };
  if (response.status === 403 || response.type === "opaqueredirect") return { state: "shut-out", said };
  // A proxy that cannot reach the server answers 502 or 504, and a Wi-Fi sign-in page answers 200.
  if (response.ok || [502, 504].includes(response.status)) return { state: "offline" };
  return { state: "fault", willPass: response.status === 503 };
}

/** Wait before trying again, unless the network comes back first. */
export function pause() {
  return new Promise((resume) => {
    const timer = setTimeout(done, PAUSE);
    function done() {
      clearTimeout(timer);
      removeEventListener("online", done);
      resume();
    }
    addEventListener("online", done);
  });
}

/** Say how saving is going. The state is one of BADGES. */
export function showSaving(state, waiting) {
  const badge = document.getElementById("saving");
  badge.dataset.state = state;
  badge.textContent = waiting && state !== "sending" ? `${BADGES[state]}: ${waiting} waiting` : BADGES[state];
  document.getElementById("shut-out").hidden = state !== "shut-out";
}

let audio;

/** For a clerk whose eyes are on the paper. */
export function beep() {
  audio = audio || new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 220 });
  tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.15);
}
