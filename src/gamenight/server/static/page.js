// What the other modules share: finding, listening, asking the server, and telling of trouble.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const isShown = (element) => element.getClientRects().length > 0 && !element.closest("[data-when]:not([data-shown])");
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) act(element, event);
  });
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

let noticeTimer;

export function notify(text, near) {
  // An open panel hides the page's own notice.
  const own = (near?.isConnected && near.getClientRects().length && one(".fault[role]", near)) || one("dialog[open] > .fault");
  const place = own ?? one("#notice");
  place.textContent = text;
  if (own) return text && own.scrollIntoView({ block: "nearest" });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (place.textContent = ""), 8000);
}

const [FIRST_PATIENCE_MS, MOST_PATIENCE_MS, BYTES_A_MS] = [4000, 20000, 10];
const [POOLED_CONNECTIONS, PROBE_MS] = [6, 1500];
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [250, 3000];
const NO_ANSWER = "The server did not answer.";

// The whole reply, or null if none came. A silent connection is given up soon, and a slow one gets
// longer at each attempt. `extraMs` is for a server that was asked to wait, or has much to do.
export async function request(url, options, attempt, extraMs = 0) {
  const bytes = [...(options.body?.values() ?? [])].reduce((sum, value) => sum + (value.size ?? value.length), 0);
  const patience = Math.min(FIRST_PATIENCE_MS * 1.4 ** attempt, MOST_PATIENCE_MS) + bytes / BYTES_A_MS + extraMs;
  const attempting = new AbortController();
  const timer = setTimeout(() => attempting.abort(), patience);
  if (attempt) document.addEventListener("reconnected", () => attempting.abort(), { signal: attempting.signal });
  try {
    const reply = await fetch(url, { ...options, signal: attempting.signal });
    const [{ ok, status, redirected, headers }, blob] = [reply, await reply.blob()];
    const text = await blob.text();
    // A proxy in front of the server answers for it with a page of its own.
    const reason = ok ? "" : headers.get("content-type") === "application/json" ? JSON.parse(text).detail : `The server failed (${status}).`;
    return { ok, status, redirected, url: reply.url, blob, text, reason, wait: Number(headers.get("retry-after") ?? Infinity) };
  } catch {
    if (attempting.signal.aborted) await dropDeadConnections();
    return null;
  } finally {
    clearTimeout(timer);
    attempting.abort();
  }
}

// A browser would try each of its idle connections in turn. This tries them all at once.
function dropDeadConnections() {
  const probe = () => fetch("/static/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).then((reply) => reply.blob());
  return Promise.allSettled(Array.from({ length: POOLED_CONNECTIONS }, probe));
}

export const isPassing = (reply) => !reply || [502, 503, 504].includes(reply.status) || reply.wait <= LONGEST_PAUSE_MS / 1000;
export const reasonOf = (reply) => reply?.reason ?? NO_ANSWER;

// Until `attempt` gives something. Each pause is longer, and ends when there is reason for hope.
export async function keepTrying(attempt) {
  for (let failures = 0; ; failures++) {
    const answer = await attempt(failures);
    if (answer) return answer;
    const pause = new AbortController();
    await new Promise((resolve) => {
      for (const news of ["awake", "reconnected"]) document.addEventListener(news, resolve, { signal: pause.signal });
      setTimeout(resolve, Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS));
    });
    pause.abort();
  }
}

// A screen reader is told only of a change. An open panel hides the page, so it says it too.
export function tell(what, words) {
  for (const place of all(`#${what}, [data-tells=${what}]`)) if (place.textContent !== words) place.textContent = words;
}

export function reportConnection(trouble) {
  tell("connection", trouble);
  document.body.dataset.connection = trouble ? "lost" : "open";
}

// For what changes nothing. It is asked for until the server answers, or it `isWanted` no longer.
// Gives the reply, or null once a refusal has been shown. With a function for `url`, the latest is used.
export async function read(url, { body, near, extraMs, isWanted = () => true } = {}) {
  let hasComplained;
  const reply = await keepTrying(async (attempt) => {
    if (!isWanted()) return {};
    const answer = await request(url.call ? url() : url, body ? { method: "POST", body } : {}, attempt, extraMs);
    if (!isPassing(answer)) return answer;
    hasComplained = true;
    tell("waiting", `${reasonOf(answer)} This page will keep trying.`);
  });
  if (hasComplained) tell("waiting", "");
  if (!isWanted()) return null;
  if (!reply.ok || near) notify(reply.reason, near);
  return reply.ok ? reply : null;
}

// "awake" is sent when this page is looked at again, comes back from the history or is back online.
const awake = () => document.hidden || document.dispatchEvent(new Event("awake"));
document.addEventListener("visibilitychange", awake);
addEventListener("online", awake);
addEventListener("pageshow", ({ persisted }) => (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") && awake());
