// Sending to the server over a network that may be down.
const TIMEOUT = 8000;

/** Resolves to { answer }, { refused }, or { state: "offline" | "shut-out" } when it should be sent again later. */
export async function post(url, fields) {
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      // Read afresh each time, since signing in again changes it.
      headers: { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" },
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    });
    if (response.ok) return { answer: await response.json() };
    if (response.status === 400) return { refused: (await response.json()).refusal };
    if (response.status === 404) return { refused: "That match is no longer there." };
    return { state: response.status === 403 || response.type === "opaqueredirect" ? "shut-out" : "offline" };
  } catch {
    return { state: "offline" };
  }
}

/** Wait before trying again, unless the network comes back first. */
export function pause() {
  return new Promise((resume) => {
    const timer = setTimeout(done, 1500);
    function done() {
      clearTimeout(timer);
      removeEventListener("online", done);
      resume();
    }
    addEventListener("online", done);
  });
}

/** Say how saving is going: "saved", "sending", "offline" or "shut-out". */
export function showSaving(state, waiting) {
  const words = { saved: "Saved", sending: "Sending…", offline: "Offline", refused: "Not all saved", "shut-out": "Not saved" }[state];
  const badge = document.getElementById("saving");
  badge.dataset.state = state;
  badge.textContent = waiting && state !== "sending" ? `${words}: ${waiting} waiting` : words;
  document.getElementById("shut-out").hidden = state !== "shut-out";
}

/** For a clerk whose eyes are on the paper. */
export function beep() {
  beep.audio ??= new AudioContext();
  const tone = new OscillatorNode(beep.audio, { frequency: 220 });
  tone.connect(new GainNode(beep.audio, { gain: 0.15 })).connect(beep.audio.destination);
  tone.start();
  tone.stop(beep.audio.currentTime + 0.15);
}
