// Keeps the focus somewhere useful, and moves it among the pieces.
// It never lands by itself on a move or on Rematch, so a stray Enter does no harm.
import { all, isShown, LIT, one, PIECES } from "./dom.js";
import { reveal, tabFor } from "./panes.js";

const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const LANDINGS = ["#cover button.main", "[data-card] [data-landing]", "[autofocus]", "#prompt", "main :is(h1, h2)", "main"];

const isSeen = (element) => isShown(element) && getComputedStyle(element).visibility === "visible";
const isLost = () => document.activeElement === document.body || !isSeen(document.activeElement);

function focusOn(element, options) {
  if (element.tabIndex < 0 && !element.hasAttribute("tabindex")) element.setAttribute("tabindex", -1);
  element.focus(options);
  return document.activeElement === element;
}

// Go to what the page is asking: the cover, a card, or the question.
function land() {
  const place = LANDINGS.flatMap((selector) => all(selector)).find(isSeen);
  if (!place) return;
  if (place.tabIndex < 0) place.setAttribute("data-landing", "");
  focusOn(place, { preventScroll: true });
}

function landIfLost() {
  if (isLost() && !one("dialog[open]")) land();
}

// Go on to the next of these pieces, or back to the one before. A shut pane opens on the way.
function step(selector, way) {
  const pieces = all(selector, one("#board")).filter((piece) => isShown(piece) || (tabFor(piece) && !piece.closest("[data-when]:not([data-shown])")));
  const at = pieces.indexOf(document.activeElement);
  const first = at < 0 ? Math.min(way, 0) : at + way;
  for (let tried = 0; tried < pieces.length; tried++) {
    const piece = pieces.at((first + tried * way) % pieces.length);
    reveal(piece);
    if (isShown(piece) && focusOn(piece)) return;
  }
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented || !one("#table #board") || one("dialog[open], :popover-open")) return;
  if (key === "Enter" && target.id === "prompt") {
    const hinted = "[data-hinted]";
    step(one(hinted) ? hinted : LIT, 1);
    document.dispatchEvent(new Event("led"));
  } else if (key in ARROWS && !target.closest("input, select, #log, [data-card]") && !target.matches(".scrolls, [data-map]")) {
    if (!event.shiftKey && !one(LIT)) return;
    event.preventDefault();
    step(event.shiftKey ? PIECES : LIT, ARROWS[key]);
  }
});

// A piece that has the focus may stand for another move by now, and a cover or an ending comes first.
document.addEventListener("asked", () => {
  const focused = document.activeElement;
  const isOvertaken = focused.closest(`${LIT}, [data-withdraws]`) || one("#ending, #cover");
  if (isOvertaken && !one("dialog[open], :popover-open") && !focused.closest("input, #log")) land();
});
document.addEventListener("swapped", () => one("#table") && queueMicrotask(landIfLost));
// The cover has no buttons while a move is being sent, so the focus waits on the prompt.
document.addEventListener("covered", () => {
  if (one("#cover") && document.activeElement.id === "prompt") land();
});
// What had the focus may have gone with a closed panel, a tip or Confirm.
document.addEventListener("close", landIfLost, true);
for (const type of ["click", "keyup"]) addEventListener(type, () => one("#table") && landIfLost());
if (!location.hash) landIfLost();
