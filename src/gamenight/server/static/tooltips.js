// Shows a piece's label beside it: what it is, what playing it does, or why it cannot be played.
import { one } from "./dom.js";

const LABELLED = "[data-help], [data-why], [data-move], [data-pick]";
const UNPLAYABLE = "[data-help], [data-why]";
const MARGIN = 8;
const HOVER_MS = 350;
const AFTER_SCROLLING_MS = 80; // moving the focus may scroll the page, which hides a tooltip
const tip = one("#tip");
let shownFor, timer;

// Show the tooltip for a piece, or hide it if the piece is null.
function showTip(piece) {
  clearTimeout(timer);
  shownFor = piece;
  tip.hidden = !piece;
  tip.textContent = piece?.getAttribute("aria-label") ?? "";
  if (!piece) return;
  tip.style.left = tip.style.top = 0;
  const [box, own] = [piece, tip].map((each) => each.getBoundingClientRect());
  const furthest = document.documentElement.clientWidth - own.width - MARGIN;
  const above = box.top - own.height - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(box.left + (box.width - own.width) / 2, furthest))}px`;
  tip.style.top = `${above > MARGIN ? above : Math.min(box.bottom + MARGIN, innerHeight - own.height)}px`;
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  const piece = target.closest(LABELLED);
  if (pointerType !== "mouse" || piece === shownFor) return;
  showTip(null);
  if (!piece) return;
  timer = setTimeout(() => {
    if (piece.matches(LABELLED)) showTip(piece);
  }, HOVER_MS);
});
document.addEventListener("click", ({ target }) => {
  const piece = target.closest(LABELLED);
  if (piece?.matches(UNPLAYABLE)) showTip(piece);
  else if (!document.activeElement.matches(":focus-visible")) showTip(null);
});
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(LABELLED) || !target.matches(":focus-visible")) return;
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
