// A map that pans and zooms: an svg with data-map="left top width height", whose first g is moved.
// At each decision it frames data-focus="x y", its lit pieces and whatever has data-framed, clear of
// all that has data-over-map. While it is drawn small it has data-far.
import { on, one } from "./dom.js";
import { boundsOf, clamp, framed, litPieces } from "./framing.js";

const LEAST_SCALE = 0.2;
const MOST_SCALE = 3;
const FAR_SCALE = 0.6;
const DRAG_PIXELS = 7;
const LINE_PIXELS = 30;
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const pointers = new Map();
let camera, lastSubject, lastWidth;
let isMovedByUser; // the user has panned or zoomed, so the map stays there until it has something new to show
let travelled; // pixels dragged since the pointer went down

const map = () => one("[data-map]");
const isDrawn = () => map()?.getBoundingClientRect().height > 20;

// Put this point of the map in the middle, at this scale.
function aim({ x, y, scale }, glides) {
  const { width, height } = map().getBoundingClientRect();
  camera = { x, y, scale };
  const layer = one("g", map());
  layer.style.transitionDuration = glides ? "" : "0s";
  layer.style.transform = `translate(${width / 2 - x * scale}px, ${height / 2 - y * scale}px) scale(${scale})`;
  map().toggleAttribute("data-far", scale < FAR_SCALE);
}

// The user may look anywhere, but cannot lose the map.
function look(x, y, scale, glides) {
  const { left, top, right, bottom } = boundsOf(map());
  isMovedByUser = true;
  aim({ x: clamp(left, x, right), y: clamp(top, y, bottom), scale }, glides);
}

// Frame the action, unless the user has moved the map and there is nothing new to show.
function follow(glides) {
  if (!isDrawn()) return;
  const lit = litPieces(map()).map(({ dataset }) => dataset.move ?? dataset.pick);
  const subject = [map().dataset.focus, lit.length && one("#table")?.dataset.decision, ...lit].join();
  const { width } = map().getBoundingClientRect();
  const isNew = subject !== lastSubject || width !== lastWidth;
  [lastSubject, lastWidth] = [subject, width];
  if (isMovedByUser && !isNew) return aim(camera, glides);
  if (lit.length) isMovedByUser = false; // somebody who only watches keeps their zoom
  aim(framed(map(), isMovedByUser ? { scale: camera.scale } : {}), glides);
}

// Frame the action together with one more piece, until there is something new to show.
export function frameWith(piece) {
  isMovedByUser = true;
  aim(framed(map(), { also: [piece] }), true);
}

function zoom(by, towards, glides) {
  const box = map().getBoundingClientRect();
  const scale = clamp(LEAST_SCALE, camera.scale * by, MOST_SCALE);
  const [dx, dy] = towards ? [towards.x - box.x - box.width / 2, towards.y - box.y - box.height / 2] : [0, 0];
  const pull = 1 / camera.scale - 1 / scale;
  look(camera.x + dx * pull, camera.y + dy * pull, scale, glides);
}

function pan(dx, dy, glides) {
  look(camera.x - dx / camera.scale, camera.y - dy / camera.scale, camera.scale, glides);
}

function drag(event) {
  const [last, now] = [pointers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
  if (!last) return;
  pointers.set(event.pointerId, now);
  travelled += Math.hypot(now.x - last.x, now.y - last.y);
  if (travelled < DRAG_PIXELS) return;
  const other = [...pointers.values()].find((each) => each !== now);
  const apart = (from) => Math.hypot(from.x - other.x, from.y - other.y) || 1;
  if (other) zoom(apart(now) / apart(last), other);
  else pan(now.x - last.x, now.y - last.y);
}

if (map()) {
  follow();
  new ResizeObserver(() => follow(Boolean(camera) && map()?.getBoundingClientRect().width === lastWidth)).observe(map());
  // A pick-up lights other pieces, and a pane may open over the map.
  new MutationObserver(() => follow(true)).observe(one("#board"), { subtree: true, attributeFilter: ["data-shown", "data-showing"] });
  // This waits a moment, so that the pieces are first measured where the map now lies.
  document.addEventListener("swapped", () => queueMicrotask(() => follow(true)));
  document.addEventListener("pointerdown", () => {
    if (!pointers.size) travelled = 0;
  }, true);
  on("pointerdown", "[data-map]", (_, event) => {
    if (!event.button) pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  document.addEventListener("pointermove", drag);
  for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, (event) => pointers.delete(event.pointerId));
  map().addEventListener("click", (event) => {
    if (event.detail && travelled >= DRAG_PIXELS) event.stopPropagation(); // the end of a drag plays nothing
  }, true);
  map().addEventListener("wheel", (event) => {
    event.preventDefault();
    const [dx, dy] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? LINE_PIXELS : 1));
    // A pinch on a trackpad comes as small turns of the wheel, with Ctrl.
    const by = Math.exp(-clamp(-200, dy * (event.ctrlKey ? 8 : 1), 200) / 800);
    if (Math.abs(dx) > Math.abs(dy)) pan(-dx, 0);
    else zoom(by, { x: event.clientX, y: event.clientY });
  }, { passive: false });
  on("click", "[data-zoom]", ({ dataset }) => {
    if (dataset.zoom === "in" || dataset.zoom === "out") return zoom(dataset.zoom === "in" ? 1.3 : 1 / 1.3, null, true);
    isMovedByUser = dataset.zoom === "whole";
    aim(framed(map(), { whole: isMovedByUser }), true);
  });
  on("keydown", "[data-map]", (svg, event) => {
    if (event.target !== svg || !(event.key in PANS)) return;
    event.preventDefault();
    pan(...PANS[event.key].map((way) => way * 80), true);
  });
  on("focusin", "[data-map] [tabindex]", (piece) => {
    const [box, view] = [piece, map()].map((each) => each.getBoundingClientRect());
    const beyond = (start, end) => Math.max(view[start] - box[start], 0) + Math.min(view[end] - box[end], 0);
    const [dx, dy] = [beyond("left", "right"), beyond("top", "bottom")];
    if ((dx || dy) && piece.matches(":focus-visible")) pan(dx, dy);
  });
}
