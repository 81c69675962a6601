// The socket. Tables are shown in the order that they come, and a scene stays for its data-hold.
import { on, one, parse } from "./page.js";
import { swap } from "./swap.js";

const OWN_CLOSE_CODES = 4000;
const NOT_FOUND = 404;
const address = one("#table")?.dataset.table;
const queue = [];
let socket, holding, retrying;
let failures = 0;

function connect(uncover = "") {
  clearTimeout(retrying);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const query = uncover === "" ? "" : `?uncover=${uncover}`;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${address}/live${query}`);
  socket.onmessage = ({ data }) => {
    failures = 0;
    report("");
    queue.push(data);
    if (document.hidden) skip();
    else if (!holding) showNext();
  };
  socket.onclose = ({ code, reason }) => {
    report(code > OWN_CLOSE_CODES ? reason : "The connection is lost. Trying again…");
    if (code !== OWN_CLOSE_CODES + NOT_FOUND) retrying = setTimeout(connect, Math.min(250 * 2 ** failures++, 3000));
  };
}

function report(trouble) {
  if (one("#connection").textContent !== trouble) one("#connection").textContent = trouble;
  document.body.dataset.connection = trouble ? "lost" : "open";
}

function showNext() {
  holding = null;
  while (queue.length && !holding) {
    const fresh = parse(queue.shift()).firstElementChild;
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
  on("click", "[data-uncover]", (button) => connect(button.dataset.uncover));
  document.addEventListener("doubt", () => connect());
  // A phone that slept may hold a socket that is dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", () => connect());
  addEventListener("offline", () => report("This device is offline."));
}
