// Lights the piece of a recommended move, for a hint or a replay.
import { all, isShown } from "./dom.js";
import { reveal } from "./panes.js";
import { pick } from "./pieces.js";

// The pieces that play the most of these moves in one touch, or else those that go on from them.
function piecesFor(names) {
  const pieces = all("#board [data-move]");
  const starts = names.map((_, at) => names.slice(0, at + 1).join("|")).reverse();
  const exact = starts.map((start) => pieces.filter(({ dataset }) => dataset.move === start));
  const longer = starts.map((start) => pieces.filter(({ dataset }) => dataset.move.startsWith(`${start}|`)));
  return [...exact, ...longer].find((found) => found.length) ?? [];
}

// Mark the pieces of a move and of those that finish it, and whatever must be picked up to show them.
export function markMove(names) {
  const pieces = piecesFor(names);
  const keys = pieces.map((piece) => piece.closest("[data-when]")?.dataset.when);
  const hinted = [...all("#board [data-pick]").filter(({ dataset }) => keys.includes(dataset.pick)), ...pieces];
  for (const each of all("[data-hinted]")) each.removeAttribute("data-hinted");
  for (const each of hinted) each.setAttribute("data-hinted", "");
  return hinted;
}

// Mark them, and open their pane. With `picksUp`, also pick up the piece that shows them.
export function lightMove(names, picksUp = true) {
  const hinted = markMove(names);
  if (picksUp) pick(hinted[0]?.dataset.pick ?? "");
  if (hinted.length && !hinted.some(isShown)) reveal(hinted[0]);
}
