// The queue through which a page sends every change. Each change gets an id, waits its turn, and is
// sent until the server answers. The server applies an id once, so sending one again is always safe.
//
// A change is plain data, with at least a `kind`, a `url` and its `fields`. It is kept in the
// browser until it is answered, and this page takes it up again after a reload.
import { showStatus } from "./messages.js";
import { isTemporary, keepTrying, reasonOf, request } from "./requests.js";

const SLOW_MS = 1000;
const queue = [];
const kinds = new Map();
let isSending, slowTimer;
let trouble = "";
let lastMade = 0;

const keyPrefix = (kind) => `outbox ${kinds.get(kind)?.sharedBy ?? location.pathname} `;

// Register the handlers for one kind of change. All are optional, and the last two may be async.
//   fieldsOf(change)         gives its fields, if they depend on the changes before it
//   isOutdated(change)       says if those fields went stale on the way, so that it is sent again
//   accepted(change, reply)  is given the reply's `status`, `text`, `url` and `redirected`
//   refused(change, reply)   is given the `reason` for a final refusal
// With `sharedBy`, every page that gives the same name takes up what another has left unsent.
export function handle(kind, handlers) {
  kinds.set(kind, handlers);
  takeUp(kind);
}

// Queue the stored changes that another tab at this address, open or closed, has not sent.
export function takeUp(kind) {
  const kept = storedKeys().filter((key) => key.startsWith(keyPrefix(kind)) && !queue.some(({ id }) => key === keyPrefix(kind) + id));
  queue.push(...kept.map((key) => JSON.parse(localStorage[key])).filter((change) => change.kind === kind));
  queue.sort((a, b) => a.made - b.made);
  queueMicrotask(sendAll); // once the page has looked at what is unsent
}

// Queue a change. `replaces(last)` says if it makes the last one needless, as with typing in one field.
// A change with `isFleeting` is not stored for after a reload, and may have a file among its fields.
export function send(change, replaces) {
  const last = queue.at(-1);
  if (last && !last.wasTried && last.kind === change.kind && replaces?.(last)) forget(last);
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
  change = { ...change, id, made: (lastMade = Math.max(Date.now(), lastMade + 1)) };
  queue.push(change);
  if (!change.isFleeting) store(change);
  announce();
  sendAll();
  return change;
}

export const unsent = (kind) => queue.filter((change) => !kind || change.kind === kind);

// The document gets an "outbox" event whenever this, or what is unsent, has changed.
export function status() {
  if (!queue.length) return "saved";
  return trouble ? "held up" : "sending";
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // the browser has its store turned off
  }
}

function store(change) {
  try {
    localStorage.setItem(keyPrefix(change.kind) + change.id, JSON.stringify(change));
    change.isKept = true;
  } catch {} // the browser's store is full, so only this page has it
}

function forget(change) {
  queue.splice(queue.indexOf(change), 1);
  try {
    localStorage.removeItem(keyPrefix(change.kind) + change.id);
  } catch {} // the browser has its store turned off
}

function announce(now = trouble) {
  trouble = queue.length ? now : "";
  showStatus("unsent", trouble ? `Not saved yet. ${trouble}` : "");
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
    slowTimer = setTimeout(announce, SLOW_MS, trouble || "The server has not answered.");
    announce();
    const reply = await keepTrying(async (attempt) => {
      const answer = await post(change, fieldsOf?.(change) ?? change.fields, attempt);
      return isOutdated?.(change) ? null : answer;
    });
    clearTimeout(slowTimer);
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

// Post a change once. Return the final reply, or nothing if it must be sent again.
async function post(change, fields, attempt) {
  const { id, url } = change;
  const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
  const reply = await request(url, { method: "POST", body, headers: { "Idempotency-Key": id } }, attempt);
  if (!isTemporary(reply)) return reply;
  change.hasFailed = true;
  clearTimeout(slowTimer);
  announce(`${reasonOf(reply)} This page will keep trying.`);
}

addEventListener("beforeunload", (event) => {
  if (queue.some((change) => !change.isFleeting && !change.isKept)) event.preventDefault();
});
document.addEventListener("awake", () => [...kinds.keys()].forEach(takeUp));
