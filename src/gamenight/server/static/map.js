// A map that pans and zooms: an svg with data-map="left top width height", whose first g is moved.
// It shows all of itself if that is no smaller than data-least-scale, and else data-focus="x y".
import { on, one } from "./dom.js";

const LEAST_SCALE = 0.2;
const MOST_SCALE = 3;
const MOST_FITTED_SCALE = 1.25;
const DRAG_PIXELS = 7;
const LINE_PIXELS = 30;
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const pointers = new Map();
let camera, lastFocus;
let isMovedByUser; // the user has panned or zoomed, so the map stays where they put it
let travelled; // pixels dragged since the pointer went down

const map = () => one("[data-map]");
const numbers = (text) => text.split(" ").map(Number);
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

// Put this point of the map in the middle, at this scale.
function aim(x, y, scale, glides) {
  const [left, top, across, down] = numbers(map().dataset.map);
  const { width, height } = map().getBoundingClientRect();
  camera = { x: clamp(left, x, left + across), y: clamp(top, y, top + down), scale };
  const layer = one("g", map());
  layer.style.transitionDuration = glides ? "" : "0s";
  layer.style.transform = `translate(${width / 2 - camera.x * scale}px, ${height / 2 - camera.y * scale}px) scale(${scale})`;
}

// Show the whole map, or else the place in its data-focus.
function frame(whole, glides) {
  const [left, top, across, down] = numbers(map().dataset.map);
  const { width, height } = map().getBoundingClientRect();
  const fitted = Math.min(width / across, height / down, MOST_FITTED_SCALE);
  const usual = isMovedByUser ? camera?.scale : Math.max(fitted, Number(map().dataset.leastScale));
  const scale = whole ? fitted : usual;
  lastFocus = map().dataset.focus;
  const [x, y] = numbers(lastFocus);
  // Go as near to the focus as is possible without showing needless empty ground.
  const along = (wanted, start, length, seen) => (length <= seen ? start + length / 2 : clamp(start + seen / 2, wanted, start + length - seen / 2));
  aim(along(x, left, across, width / scale), along(y, top, down, height / scale), scale, glides);
}

function zoom(by, towards, glides) {
  const box = map().getBoundingClientRect();
  const scale = clamp(LEAST_SCALE, camera.scale * by, MOST_SCALE);
  const [dx, dy] = towards ? [towards.x - box.x - box.width / 2, towards.y - box.y - box.height / 2] : [0, 0];
  const pull = 1 / camera.scale - 1 / scale;
  isMovedByUser = true;
  aim(camera.x + dx * pull, camera.y + dy * pull, scale, glides);
}

function pan(dx, dy, glides) {
  isMovedByUser = true;
  aim(camera.x - dx / camera.scale, camera.y - dy / camera.scale, camera.scale, glides);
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
  frame();
  new ResizeObserver(() => (isMovedByUser ? aim(camera.x, camera.y, camera.scale) : frame())).observe(map());
  // This waits a moment, so that the pieces are first measured where the map now lies.
  document.addEventListener("swapped", () => queueMicrotask(() => {
    if (!isMovedByUser || lastFocus !== map().dataset.focus) frame(false, true);
  }));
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
    frame(isMovedByUser, true);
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
