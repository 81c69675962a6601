// The socket of a table's page, or of one that has data-live. A notice becomes the document's event
// "told:KIND", with its data as the detail. Tables are shown in the order that they arrive, and a
// scene stays on the screen for the milliseconds in its data-hold.
import { isAway } from "./attention.js";
import { askedFor, askFor, cover, tableToShow } from "./cover.js";
import { on, one, parse } from "./dom.js";
import { notify, reportConnection } from "./messages.js";
import { swap } from "./swap.js";

const OWN_CLOSE_CODES = 4000;
const SIGNED_OUT = 401;
const NOT_FOUND = 404;
const HEARTBEAT_MS = 3000;
const FIRST_TIMEOUT_MS = 3000;
const LONGEST_TIMEOUT_MS = 15000;
const LOST = "The connection is lost. Trying again…";
const SIGNAL_MS = 1000;
const address = one("#table[data-table]")?.dataset.table ?? one("[data-live]")?.dataset.live;
const queue = [];
const soon = new MessageChannel(); // unlike a timer, it is never slowed down or stopped
let socket, holding, timer, isTableDeleted;
let [failures, silences, connectingMs, signalledAt] = [0, 0, 0, 0];

// Set the one timer, in place of whatever it was set for.
function setTimer(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function connect() {
  if (isTableDeleted) return;
  disconnect();
  let began = performance.now();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${address}/live?look=${encodeURIComponent(askedFor())}${isAway() ? "&away" : ""}`);
  socket.onmessage = ({ data }) => {
    const wasLost = failures > 0;
    failures = silences = 0;
    if (began) connectingMs = performance.now() - began;
    began = null;
    reportConnection("");
    expectAMessage(HEARTBEAT_MS);
    if (wasLost) document.dispatchEvent(new Event("reconnected"));
    // A hidden page's timers are slowed down, so it shows that it is alive by answering.
    if (performance.now() - signalledAt > SIGNAL_MS) signal();
    if (!data) return;
    if (data.startsWith("{")) return tell(JSON.parse(data));
    queue.push(data);
    if (document.hidden) skip();
    else soon.port2.postMessage(null); // after any others that have come meanwhile
  };
  socket.onclose = ({ code, reason }) => {
    isTableDeleted = code === OWN_CLOSE_CODES + NOT_FOUND;
    if (isTableDeleted) showThatItIsGone(reason);
    if (code === OWN_CLOSE_CODES + SIGNED_OUT) tell({ kind: "signed-out" });
    retryAfterLoss(code > OWN_CLOSE_CODES ? reason : LOST);
  };
  expectAMessage(0);
}

function tell({ kind, data }) {
  document.dispatchEvent(new CustomEvent(`told:${kind}`, { detail: data }));
}

function signal() {
  if (socket.readyState !== WebSocket.OPEN) return;
  signalledAt = performance.now();
  socket.send(isAway() ? "away" : "here");
}

function disconnect() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}

// Reconnect unless a message comes in time. A dead socket can stay open, but on a live one the server
// sends an empty message at each heartbeat. The time limit grows each time, for slow connections.
function expectAMessage(dueInMs) {
  const timeout = Math.min(Math.max(FIRST_TIMEOUT_MS * 1.4 ** silences, 2 * connectingMs), LONGEST_TIMEOUT_MS);
  setTimer(dueInMs + timeout, () => {
    silences++;
    retryAfterLoss(LOST);
  });
}

function retryAfterLoss(why) {
  disconnect();
  reportConnection(why);
  // A hand that has not come must not turn up later, when somebody else may have the device.
  if (one("#cover") && askedFor()) {
    cover();
    notify("Your hand could not be loaded. Ask for it again when the connection is back.");
  }
  setTimer(Math.min(250 * 2 ** failures++, 3000), connect);
}

// Nothing can be played at a deleted table, so its page stops asking.
function showThatItIsGone(reason) {
  tell({ kind: "gone", data: reason });
  if (!one("#table[data-table]")) return;
  queue.length = 0;
  cover();
  document.body.dataset.deleted = "";
  document.title = one("h1").textContent;
  one("#table").classList.remove("my-turn");
  one("#board").inert = true;
  one("#confirm").hidden = true;
  one("#question").textContent = reason;
  one("#tools").replaceChildren(parse('<a class="button main" href="/">Go to the home page</a>'));
  one("#ending")?.remove();
  one("#tips")?.remove();
  document.dispatchEvent(new Event("asked"));
}

function showNext() {
  holding = null;
  while (queue.length && !holding) {
    const fresh = tableToShow(parse(queue.shift()));
    const hold = Number(fresh.dataset.hold);
    if (!hold && queue.length) continue; // nobody would see it, and a slow phone must catch up
    document.title = fresh.dataset.title;
    swap(one("#table"), fresh);
    if (hold) holding = setTimeout(showNext, hold);
  }
}

// Jump past the scenes that are waiting, to the latest table.
function skip() {
  clearTimeout(holding);
  queue.splice(0, queue.length - 1);
  showNext();
}

if (address) {
  soon.port1.onmessage = () => holding || showNext();
  connect();
  on("click", "[data-skip]", skip);
  on("click", "[data-cover]", () => document.dispatchEvent(new Event("decided")));
  on("click", "[data-uncover]", (button) => {
    skip();
    askFor(button.dataset.uncover);
    connect();
  });
  // A phone that slept may hold a socket that is dead without knowing it.
  document.addEventListener("awake", connect);
  document.addEventListener("visibilitychange", signal);
  addEventListener("offline", () => reportConnection("This device is offline."));
}
