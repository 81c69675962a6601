// The one way in which a page changes anything. Each change gets an id, waits its turn, and is sent
// until the server answers it. The server applies an id once, so sending one again is always safe.
//
// A change is plain data, with at least a `kind`, a `url` and its `fields`. It is kept in the
// browser until it is answered, and this page takes it up again after a reload.
import { isPassing, keepTrying, reasonOf, request, tell } from "./page.js";

const SLOW_MS = 1000;
const SHELF = `outbox ${location.pathname} `;
const queue = [];
const kinds = new Map();
let isSending, slow;
let trouble = "";
let lastMade = 0;

// What each kind of change needs. All are optional, and the last two may be async.
//   fieldsOf(change)         its fields, if they depend on the changes before it
//   isOutdated(change)       whether those fields were overtaken on the way, so that it is sent afresh
//   accepted(change, reply)  the reply has `status`, `text`, `url` and `redirected`
//   refused(change, reply)   for good, and the reply has its `reason`
export function handle(kind, handlers) {
  kinds.set(kind, handlers);
  takeUp(kind);
}

// What another tab at this address has not sent yet, or had not when it was closed.
export function takeUp(kind) {
  const kept = Object.keys(localStorage).filter((key) => key.startsWith(SHELF) && !queue.some(({ id }) => key === SHELF + id));
  queue.push(...kept.map((key) => JSON.parse(localStorage[key])).filter((change) => change.kind === kind));
  queue.sort((a, b) => a.made - b.made);
  queueMicrotask(sendAll); // once the page has looked at what is unsent
}

// `replaces(last)` says whether this makes the last one needless, as with typing in one field.
// One with `isFleeting` is not kept over a reload. It may have a file among its fields.
export function send(change, replaces) {
  const last = queue.at(-1);
  if (last && !last.wasTried && last.kind === change.kind && replaces?.(last)) forget(last);
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
  change = { ...change, id, made: (lastMade = Math.max(Date.now(), lastMade + 1)) };
  queue.push(change);
  if (!change.isFleeting) keep(change);
  announce();
  sendAll();
  return change;
}

export const unsent = (kind) => queue.filter((change) => !kind || change.kind === kind);

// The document gets an "outbox" event whenever this, or what is unsent, has changed.
export const status = () => (!queue.length ? "saved" : trouble ? "held up" : "sending");

function keep(change) {
  try {
    localStorage.setItem(SHELF + change.id, JSON.stringify(change));
    change.isKept = true;
  } catch {} // the browser's store is full, so only this page has it
}

function forget(change) {
  queue.splice(queue.indexOf(change), 1);
  localStorage.removeItem(SHELF + change.id);
}

function announce(now = trouble) {
  trouble = queue.length ? now : "";
  tell("unsent", trouble && `Not saved yet. ${trouble}`);
  document.body.dataset.outbox = status();
  document.dispatchEvent(new Event("outbox"));
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  while (queue.length) {
    const [change] = queue;
    const { fieldsOf, isOutdated, accepted, refused } = kinds.get(change.kind);
    change.wasTried = true;
    slow = setTimeout(announce, SLOW_MS, trouble || "The server has not answered.");
    announce();
    const reply = await keepTrying(async (attempt) => {
      const answer = await post(change, fieldsOf?.(change) ?? change.fields, attempt);
      return !isOutdated?.(change) && answer;
    });
    clearTimeout(slow);
    forget(change);
    try {
      await (reply.ok ? accepted : refused)?.(change, reply);
    } catch (fault) {
      reportError(fault);
    }
    announce("");
  }
  isSending = false;
}

// The final answer, or nothing if it must be sent again.
async function post(change, fields, attempt) {
  const { id, url } = change;
  const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
  const reply = await request(url, { method: "POST", body, headers: { "Idempotency-Key": id } }, attempt);
  if (!isPassing(reply)) return reply;
  change.hasFailed = true;
  clearTimeout(slow);
  announce(`${reasonOf(reply)} This page will keep trying.`);
}

addEventListener("beforeunload", (event) => queue.some((change) => !change.isFleeting && !change.isKept) && event.preventDefault());
document.addEventListener("awake", () => [...kinds.keys()].forEach(takeUp));
