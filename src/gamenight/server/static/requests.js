// Requests to the server, with time limits and retries.
import { notify, showStatus } from "./messages.js";

const FIRST_TIMEOUT_MS = 4000;
const LONGEST_TIMEOUT_MS = 20000;
const BYTES_A_MS = 10;
const POOLED_CONNECTIONS = 6;
const PROBE_MS = 1500;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 3000;
const SIGNED_OUT = 401;
const NO_ANSWER = "The server did not answer.";

// Send one request, and return the whole reply, or null if none came. The time limit starts short,
// and grows with each attempt. `extraMs` is for a server that was asked to wait, or has much to do.
export async function request(url, options, attempt, extraMs = 0) {
  const bytes = [...(options.body?.values() ?? [])].reduce((sum, value) => sum + (value.size ?? value.length), 0);
  const timeout = Math.min(FIRST_TIMEOUT_MS * 1.4 ** attempt, LONGEST_TIMEOUT_MS) + bytes / BYTES_A_MS + extraMs;
  const attempting = new AbortController();
  const timer = setTimeout(() => attempting.abort(), timeout);
  if (attempt) document.addEventListener("reconnected", () => attempting.abort(), { signal: attempting.signal });
  try {
    const reply = await fetch(url, { ...options, signal: attempting.signal });
    const [{ ok, status, redirected, headers }, blob] = [reply, await reply.blob()];
    if (status === SIGNED_OUT) document.dispatchEvent(new Event("told:signed-out"));
    const text = headers.has("content-disposition") ? "" : await blob.text(); // a download may be huge
    const reason = ok ? "" : refusalIn(reply, text);
    const warnings = decodeURIComponent(headers.get("gamenight-warnings") ?? "");
    return { ok, status, redirected, url: reply.url, blob, text, reason, warnings, wait: Number(headers.get("retry-after") ?? Infinity) };
  } catch {
    if (attempting.signal.aborted) await dropDeadConnections();
    return null;
  } finally {
    clearTimeout(timer);
    attempting.abort();
  }
}

export function withAFile(fields, file) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, file })) body.append(name, value);
  return body;
}

function refusalIn({ headers, status }, text) {
  if (status === SIGNED_OUT) return "The house password has changed.";
  // A proxy in front of the server may answer for it, with a page of its own.
  return headers.get("content-type") === "application/json" ? JSON.parse(text).detail : `The server failed (${status}).`;
}

// Find the dead ones among the browser's idle connections all at once. It would try each in turn.
function dropDeadConnections() {
  const probe = () => fetch("/static/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).then((reply) => reply.blob());
  return Promise.allSettled(Array.from({ length: POOLED_CONNECTIONS }, probe));
}

export const isTemporary = (reply) => !reply || [SIGNED_OUT, 502, 503, 504].includes(reply.status) || reply.wait <= LONGEST_PAUSE_MS / 1000;
export const reasonOf = (reply) => reply?.reason ?? NO_ANSWER;

// Call `attempt` until it returns something. Each pause is longer than the one before, and ends
// early if the page wakes or reconnects.
export async function keepTrying(attempt) {
  for (let failures = 0; ; failures++) {
    const answer = await attempt(failures);
    if (answer) return answer;
    const pause = new AbortController();
    await new Promise((resolve) => {
      for (const type of ["awake", "reconnected"]) document.addEventListener(type, resolve, { signal: pause.signal });
      setTimeout(resolve, Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS));
    });
    pause.abort();
  }
}

// Fetch something that changes nothing, retrying until the server answers or `isWanted()` is false.
// Return the reply, or show the refusal and return null. `url` may be a function, called at each attempt.
export async function read(url, { body, near, extraMs, isWanted = () => true } = {}) {
  let hasComplained;
  const reply = await keepTrying(async (attempt) => {
    if (!isWanted()) return {};
    const answer = await request(typeof url === "function" ? url() : url, body ? { method: "POST", body } : {}, attempt, extraMs);
    if (!isTemporary(answer)) return answer;
    hasComplained = true;
    showStatus("waiting", `${reasonOf(answer)} This page will keep trying.`);
  });
  if (hasComplained) showStatus("waiting", "");
  if (!isWanted()) return null;
  if (!reply.ok || near) notify(reply.reason, near);
  return reply.ok ? reply : null;
}
