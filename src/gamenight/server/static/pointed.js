// Shows what somebody points at: a ring round the piece, or round the tab that hides it, and a line in the chat.
import { all, isShown, on, one } from "./dom.js";
import { frameWith } from "./map.js";
import { reveal, tabFor } from "./panes.js";
import { remark } from "./remarks.js";
import { addLine } from "./talk-lines.js";
import { bringToNotice, closeSheet } from "./talk-sheet.js";

const RING_MS = 8000;
let ringed, timer;

const piecesWith = (key) => all("#board [data-pointable]").filter(({ dataset }) => dataset.pointable === key);
const isDrawn = (piece) => isShown(piece) && getComputedStyle(piece).visibility === "visible";

function isInView(piece) {
  const { x, y, width, height } = piece.getBoundingClientRect();
  return document.elementsFromPoint(x + width / 2, y + height / 2).some((each) => piece.contains(each));
}

function drawTheRing() {
  for (const each of all("[data-pointed]")) each.removeAttribute("data-pointed");
  const pieces = piecesWith(ringed);
  const tab = pieces.some(isDrawn) ? null : pieces.map(tabFor).find(Boolean);
  for (const each of [...pieces, tab]) each?.setAttribute("data-pointed", "");
}

function ring(key) {
  ringed = key;
  drawTheRing();
  clearTimeout(timer);
  if (key) timer = setTimeout(ring, RING_MS);
}

// Open its pane, and move the map or scroll until it can be seen. Returns whether the board has it.
function bringIntoView(key) {
  const pieces = piecesWith(key);
  const piece = pieces.find(isDrawn) ?? pieces.find(tabFor);
  if (!piece) return false;
  if (!isDrawn(piece)) reveal(piece);
  if (isInView(piece)) return true;
  if (piece.closest("[data-map]")) frameWith(piece);
  else piece.scrollIntoView({ block: "nearest", inline: "nearest" });
  return true;
}

document.addEventListener("told:pointed", ({ detail: line }) => {
  addLine(line);
  bringToNotice(line);
  // Nothing moves under the finger of somebody who is choosing. They press Show.
  if (!line.is_own && !one("#table.my-turn, body[data-pointing], dialog[open]")) bringIntoView(line.piece);
  ring(line.piece);
});

on("click", "[data-shows-piece]", ({ dataset }) => {
  closeSheet();
  if (!bringIntoView(dataset.showsPiece)) remark("That piece is not on your screen now.");
  ring(dataset.showsPiece);
});

document.addEventListener("swapped", () => ringed && drawTheRing());
on("click", "[data-tab]", () => ringed && drawTheRing());
