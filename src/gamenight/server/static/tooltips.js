// Shows a piece's label: what it is, what playing it does, or why it cannot be played.
// A mouse or a keyboard gets a tooltip that covers no other piece. A tap gets a remark in the prompt.
import { all, inputKind, isShown, LIT, on, one, PIECES, prefersReducedMotion } from "./dom.js";
import { remark } from "./remarks.js";

const UNPLAYABLE = "[data-help], [data-why]";
const KEPT_CLEAR = `${PIECES}, [data-piece], [data-tip], #question, #tools, #lesson, #advice`;
const PICK_FIRST = "First pick up one of the lit pieces. The places where it can go will then light up.";
const MARGIN = 8;
const HOVER_MS = 350;
const AFTER_SCROLLING_MS = 80; // moving the focus may scroll a panel, which hides a tooltip
const tip = one("#tip");
let shownFor, timer;

const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

// Show the tooltip for a piece, or hide it if the piece is null.
function showTip(piece) {
  clearTimeout(timer);
  shownFor = piece;
  tip.hidden = !piece;
  tip.textContent = piece?.getAttribute("aria-label") ?? "";
  if (!piece) return;
  tip.style.left = tip.style.top = 0;
  const [left, top] = placeFor(piece, tip.getBoundingClientRect());
  Object.assign(tip.style, { left: `${left}px`, top: `${top}px` });
}

// The first clear place beside the piece, or else off the board: to its right, or below it.
function placeFor(piece, { width, height }) {
  const box = piece.getBoundingClientRect();
  const board = (piece.closest("#board") ?? piece).getBoundingClientRect();
  const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2];
  const places = [
    [x, box.top - height - MARGIN],
    [x, box.bottom + MARGIN],
    [box.right + MARGIN, y],
    [box.left - width - MARGIN, y],
    [board.right + MARGIN, y],
    [x, board.bottom + MARGIN],
  ].map(([left, top]) => [clamp(0, left, document.documentElement.clientWidth - width), clamp(0, top, innerHeight - height)]);
  const others = all(KEPT_CLEAR).filter((each) => each === piece || !each.contains(piece));
  const boxes = others.map((each) => [each.getBoundingClientRect(), each.matches(LIT) ? 1000 : 1]);
  const harm = ([left, top]) => boxes.reduce((sum, [other, weight]) => {
    const across = Math.min(left + width, other.right) - Math.max(left, other.left);
    const down = Math.min(top + height, other.bottom) - Math.max(top, other.top);
    return sum + Math.max(across, 0) * Math.max(down, 0) * weight;
  }, 0);
  return places.reduce((best, place) => (harm(place) < harm(best) ? place : best));
}

// The pieces to pick up, if nothing can be played until one is.
function toPickFirst() {
  const lit = all(LIT, one("#table") ?? document.head).filter(isShown);
  return lit.every((piece) => piece.getAttribute("aria-pressed") === "false") ? lit : [];
}

function explain(target) {
  const piece = target.closest(PIECES);
  const label = piece?.matches(UNPLAYABLE) ? piece.getAttribute("aria-label") : "";
  const isAPlace = target.closest("#board") && !target.closest("button, a, summary, dialog, [role=button]");
  const picks = isAPlace ? toPickFirst() : [];
  if (!prefersReducedMotion()) for (const pick of picks) pick.animate({ scale: [1, 1.12, 1] }, 350);
  const isRemarked = picks.length || piece?.matches("[data-why]") || inputKind() === "touch";
  const words = picks.length ? (label ? `${label} To play, first pick up a lit piece.` : PICK_FIRST) : label;
  if (words && isRemarked && !target.closest("dialog") && remark(words)) showTip(null);
  else if (label) showTip(piece);
  else if (!document.activeElement.matches(":focus-visible")) showTip(null);
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  const piece = target.closest(PIECES);
  if (pointerType !== "mouse" || piece === shownFor) return;
  showTip(null);
  if (!piece) return;
  timer = setTimeout(() => {
    if (piece.matches(PIECES)) showTip(piece);
  }, HOVER_MS);
});
document.addEventListener("click", ({ target }) => explain(target));
// A narrow badge has no room for all that it says.
on("click", "#players li", (badge) => remark(all(".who, .standing, .presence", badge).map((each) => each.textContent).filter(Boolean).join(": ")));
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(PIECES) || !target.matches(":focus-visible") || inputKind() === "touch") return;
  timer = setTimeout(() => {
    if (document.activeElement === target) showTip(target);
  }, AFTER_SCROLLING_MS);
});
document.addEventListener("focusout", () => showTip(null));
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") showTip(null);
});
document.addEventListener("scroll", ({ target }) => {
  if (shownFor && target.contains(shownFor)) tip.hidden = true;
}, true);
document.addEventListener("swapped", () => {
  const isOutdated = shownFor && (!shownFor.isConnected || shownFor.getAttribute("aria-label") !== tip.textContent);
  if (isOutdated) showTip(null);
});
// New pieces may have lit up beneath it.
document.addEventListener("asked", () => showTip(null));
