// Lets a player point at a piece that has data-pointable, for the others to see.
// A right click, a long press or the P key points at once. After the Point button, every touch
// points, and nothing on the board can be played until Done.
import { all, inputKind, isShown, on, one } from "./dom.js";
import { notify } from "./messages.js";
import { handle, send } from "./outbox.js";
import { reveal, tabFor } from "./panes.js";
import { pick } from "./pieces.js";
import { remark } from "./remarks.js";
import { closeSheet } from "./talk-sheet.js";

const POINTABLE = "#board [data-pointable]";
const STILL_WORKS = "[data-tab], [data-zoom]";
const LONG_PRESS_MS = 550;
const STILL_PIXELS = 7;
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const HOW = {
  touch: "Tap a tile or a card to show it to the others. Nothing is played.",
  mouse: "Click a tile or a card to show it to the others. Nothing is played.",
  keyboard: "Choose a tile or a card with the arrow keys, and press Enter to show it to the others. Nothing is played.",
};
const strip = one("#pointing");
let press; // the latest finger or button to go down

const mayPoint = () => document.body.dataset.talk === "writes";
const isPointing = () => !strip.hidden;
const tell = (words) => (one("[role=status]", strip).textContent = words);

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The piece that was touched. A lit hex or a figure stands for the tile beneath it.
function pieceAt(target, { x, y }) {
  const beneath = target.closest?.("[data-map]") ? document.elementsFromPoint(x, y) : [target];
  return beneath.map((each) => each.closest?.(POINTABLE)).find(Boolean);
}

function focusedPiece() {
  const { x, y, width, height } = document.activeElement.getBoundingClientRect();
  return document.activeElement.closest(POINTABLE) ?? pieceAt(document.activeElement, { x: x + width / 2, y: y + height / 2 });
}

function pointAt(piece) {
  const fields = { piece: piece.dataset.pointable };
  send({ kind: "pointing", url: `${one("#table").dataset.table}/point`, fields, isFleeting: true }, () => true);
}

function begin() {
  closeSheet();
  pick("");
  strip.hidden = false;
  document.body.dataset.pointing = "";
  strip.focus();
  tell(HOW[inputKind() ?? "keyboard"]);
}

function end() {
  if (!isPointing()) return;
  strip.hidden = true;
  delete document.body.dataset.pointing;
  one("#prompt").focus(); // and not a piece, which Enter would now play
}

// Go on to the next piece, or back to the one before. A shut pane opens on the way.
function step(way) {
  const pieces = all(POINTABLE).filter((piece) => isShown(piece) || tabFor(piece));
  const at = pieces.indexOf(document.activeElement.closest(POINTABLE));
  const next = pieces.at(at < 0 ? Math.min(way, 0) : (at + way) % pieces.length);
  reveal(next);
  const labelled = next.matches("[aria-label]") ? next : one("[aria-label]", next);
  if (!labelled.hasAttribute("tabindex")) labelled.setAttribute("tabindex", -1);
  labelled.focus();
}

function onKey(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || !mayPoint() || one("dialog[open], :popover-open")) return;
  const isOnAPiece = target.closest("#board") && !target.closest(STILL_WORKS);
  const points = key.toLowerCase() === "p" || (isPointing() && ["Enter", " "].includes(key));
  if (points && isOnAPiece) {
    stop(event);
    const piece = focusedPiece();
    if (piece && !event.repeat) pointAt(piece);
  } else if (isPointing() && key === "Escape") {
    stop(event);
    end();
  } else if (isPointing() && key in ARROWS && !target.closest("#talk, #log")) {
    stop(event);
    step(ARROWS[key]);
  }
}

// A finger that has pointed by staying down must not also tap as it lifts.
function onClick(event) {
  const { target, detail } = event;
  if (detail && press?.hasPointed) return stop(event);
  if (!isPointing() || !target.closest("#board") || target.closest(STILL_WORKS)) return;
  stop(event);
  const piece = target.closest(POINTABLE) ?? pieceAt(target, event);
  if (piece && !(detail && press.hasMoved)) pointAt(piece);
}

function onPress(event) {
  clearTimeout(press?.timer);
  const own = (press = { x: event.x, y: event.y, hasMoved: !event.isPrimary });
  const piece = event.pointerType !== "mouse" && event.isPrimary && mayPoint() && pieceAt(event.target, event);
  if (piece) own.timer = setTimeout(() => pointOnce(piece), LONG_PRESS_MS);
}

// Android takes a long press for a right click too.
function pointOnce(piece) {
  if (!press?.hasPointed) pointAt(piece);
  if (press) press.hasPointed = true;
}

if (strip && one(POINTABLE)) {
  handle("pointing", { refused: (_, { reason }) => notify(reason) });
  on("click", "[data-starts-pointing]", begin);
  on("click", "[data-stops-pointing]", end);
  document.addEventListener("told:gone", end);
  document.addEventListener("swapped", () => {
    if (!mayPoint() || one("#ending:not([data-aside])")) end();
  });
  document.addEventListener("told:pointed", ({ detail: { is_own, words } }) => {
    if (!is_own) return;
    if (isPointing()) tell(`You pointed at ${words}. Choose another, or press Done.`);
    else remark(`You pointed at ${words}.`);
  });
  // These capture, so that they come before any module that would play the piece.
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", onPress, true);
  addEventListener("pointermove", ({ x, y, buttons }) => {
    if (!press || !buttons || Math.hypot(x - press.x, y - press.y) < STILL_PIXELS) return;
    press.hasMoved = true;
    clearTimeout(press.timer);
  }, true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(press?.timer), true);
  addEventListener("contextmenu", (event) => {
    const piece = mayPoint() && pieceAt(event.target, event);
    if (!piece) return;
    event.preventDefault();
    pointOnce(piece);
  });
}
