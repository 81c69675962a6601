// Updates the page to match new markup. An element that stays keeps its focus, scroll and typed text.
import { all, isShown, prefersReducedMotion } from "./dom.js";

// Scripts set these attributes, so they stay though the server's markup lacks them.
const SET_BY_SCRIPTS = new Set(["open", "style", "data-shown", "data-showing", "aria-expanded", "aria-pressed", "aria-busy", "data-unsent", "data-aside", "data-tipped", "inert"]);
const GLIDE = { duration: 450, easing: "cubic-bezier(.3, .7, .3, 1)" };

// Change `old` in place until it matches `fresh`.
export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (name === "tabindex" && old === document.activeElement && old.tabIndex < 0) continue; // it would lose the focus
    if (!fresh.hasAttribute(name) && !SET_BY_SCRIPTS.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.hasAttribute("data-filled-by-script")) return;
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((each) => each.nodeName === node.nodeName && keyOf(each) === keyOf(node));
    if (at < 0) return node;
    const [kept] = spare.splice(at, 1);
    morph(kept, node);
    return kept;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, at) => {
    // A node that is moved loses the focus, so whatever is in its way moves instead.
    while (node.contains(document.activeElement) && old.childNodes[at] !== node) old.append(old.childNodes[at]);
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  });
}

// A form's field hides the form's property of the same name, so attributes are read.
const keyOf = (node) => node.getAttribute?.("id") ?? node.getAttribute?.("data-piece") ?? node.getAttribute?.("action");

// Morph with animation. Each data-piece glides from where it was. A new one comes from its data-from, or fades in.
export function swap(old, fresh) {
  const before = new Map();
  for (const piece of all("#board [data-piece]", old).filter(isShown)) before.set(piece.dataset.piece, centreOf(piece));
  morph(old, fresh);
  document.dispatchEvent(new Event("swapped"));
  if (prefersReducedMotion()) return;
  const pieces = all("#board [data-piece]", old).filter(isShown);
  for (const piece of pieces) for (const glide of piece.getAnimations()) if (glide.id === "glide") glide.cancel();
  const shifts = new Map(pieces.map((piece) => [piece, shiftOf(piece, before)]));
  for (const [piece, shift] of shifts) {
    if (!shift) {
      piece.animate({ opacity: [0, 1] }, GLIDE);
      continue;
    }
    // A piece inside another is already carried along by it.
    const carried = shifts.get(piece.parentElement.closest("[data-piece]")) ?? { x: 0, y: 0 };
    const scale = piece.ownerSVGElement ? piece.parentNode.getScreenCTM().a : 1;
    const [x, y] = [(shift.x - carried.x) / scale, (shift.y - carried.y) / scale];
    if (Math.hypot(x, y) > 2) piece.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { ...GLIDE, id: "glide" });
  }
}

function shiftOf(piece, before) {
  const origins = [piece.dataset.piece, ...(piece.dataset.from?.split("|") ?? [])];
  const was = origins.map((key) => before.get(key)).find(Boolean);
  const now = centreOf(piece);
  if (!was) return null;
  return { x: was.x - now.x, y: was.y - now.y };
}

// Measure from the board, so that pieces do not lag behind when something above it comes or goes.
function centreOf(piece) {
  const [box, board] = [piece, piece.closest("#board")].map((each) => each.getBoundingClientRect());
  return { x: box.x + box.width / 2 - board.x, y: box.y + box.height / 2 - board.y };
}
