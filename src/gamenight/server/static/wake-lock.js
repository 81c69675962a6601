// Keeps the screen awake while a game is going on. Browsers allow that only over HTTPS and on localhost.
import { one } from "./dom.js";

const IDLE_MS = 20 * 60 * 1000; // with no move and no touch, after which a forgotten phone may sleep
let lock; // a promise, from when it is asked for until it is let go
let idle;

function letGo() {
  lock?.then((held) => held?.release());
  lock = null;
}

function keepAwake() {
  clearTimeout(idle);
  if (document.hidden || one("#ending, [data-deleted]")) return letGo();
  idle = setTimeout(letGo, IDLE_MS);
  if (lock) return;
  const forget = () => {
    if (lock === asked) lock = null;
  };
  // It may be refused, as when the battery is low, or taken back. The next move or touch asks again.
  const asked = (lock = navigator.wakeLock.request("screen").then((held) => Object.assign(held, { onrelease: forget }), forget));
}

if (one("#table[data-table]") && "wakeLock" in navigator) {
  keepAwake();
  for (const type of ["swapped", "asked", "visibilitychange", "click"]) document.addEventListener(type, keepAwake);
}
