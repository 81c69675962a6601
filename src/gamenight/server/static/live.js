// The socket. Tables are shown in the order that they come, and a scene stays for its data-hold.
import { allowed, ask, askedFor, cover } from "./cover.js";
import { notify, on, one, parse, reportConnection } from "./page.js";
import { swap } from "./swap.js";

const OWN_CLOSE_CODES = 4000;
const NOT_FOUND = 404;
const [HEARTBEAT_MS, FIRST_PATIENCE_MS, MOST_PATIENCE_MS] = [3000, 3000, 15000];
const LOST = "The connection is lost. Trying again…";
const address = one("#table")?.dataset.table;
const queue = [];
let socket, holding, timer, isGone;
let [failures, silences, connectingMs] = [0, 0, 0];

function after(ms, act) {
  clearTimeout(timer);
  timer = setTimeout(act, ms);
}

function connect() {
  if (isGone) return;
  hangUp();
  let began = performance.now();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${address}/live?look=${encodeURIComponent(askedFor())}`);
  socket.onmessage = ({ data }) => {
    const wasLost = failures > 0;
    failures = silences = 0;
    if (began) [connectingMs, began] = [performance.now() - began, null];
    reportConnection("");
    expectAMessage(HEARTBEAT_MS);
    if (wasLost) document.dispatchEvent(new Event("reconnected"));
    if (!data) return;
    queue.push(data);
    if (document.hidden) skip();
    else if (!holding) showNext();
  };
  socket.onclose = ({ code, reason }) => {
    isGone = code === OWN_CLOSE_CODES + NOT_FOUND;
    lose(code > OWN_CLOSE_CODES ? reason : LOST);
  };
  expectAMessage(0);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}

// A socket can stay open with nobody at the other end. A live one is never quiet for long, since the
// server sends an empty message at each heartbeat. A slow connection gets longer each time.
function expectAMessage(dueInMs) {
  const patience = Math.min(Math.max(FIRST_PATIENCE_MS * 1.4 ** silences, 2 * connectingMs), MOST_PATIENCE_MS);
  after(dueInMs + patience, () => {
    silences++;
    lose(LOST);
  });
}

function lose(why) {
  hangUp();
  reportConnection(why);
  // A hand that has not come must not turn up later, when somebody else may have the device.
  if (one("#cover") && askedFor()) {
    cover();
    notify("That hand did not come. Ask for it again when the connection is back.");
  }
  after(Math.min(250 * 2 ** failures++, 3000), connect);
}

function showNext() {
  holding = null;
  while (queue.length && !holding) {
    const fresh = allowed(parse(queue.shift()));
    const hold = Number(fresh.dataset.hold);
    document.title = fresh.dataset.title;
    swap(one("#table"), fresh);
    if (hold) holding = setTimeout(showNext, hold);
  }
}

function skip() {
  clearTimeout(holding);
  queue.splice(0, queue.length - 1);
  showNext();
}

if (address) {
  connect();
  on("click", "[data-skip]", skip);
  on("click", "[data-cover]", () => document.dispatchEvent(new Event("decided")));
  on("click", "[data-uncover]", (button) => {
    skip();
    ask(button.dataset.uncover);
    connect();
  });
  // A phone that slept may hold a socket that is dead without knowing it.
  document.addEventListener("awake", connect);
  addEventListener("offline", () => reportConnection("This device is offline."));
}
