// A map that pans and zooms: an svg with data-map="left top width height", whose first g is moved.
// It shows all of itself if that is no smaller than data-least-scale, and else data-focus="x y".
import { on, one } from "./page.js";

const [FURTHEST, NEAREST, FITTED_AT_MOST] = [0.2, 3, 1.25];
const [DRAG_PIXELS, LINE_PIXELS] = [7, 30];
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const pointers = new Map();
let camera, lastFocus, isOwn, travelled;

const map = () => one("[data-map]");
const numbers = (text) => text.split(" ").map(Number);
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

function aim(x, y, scale, glides) {
  const [left, top, across, down] = numbers(map().dataset.map);
  const { width, height } = map().getBoundingClientRect();
  camera = { x: clamp(left, x, left + across), y: clamp(top, y, top + down), scale };
  const layer = one("g", map());
  layer.style.transitionDuration = glides ? "" : "0s";
  layer.style.transform = `translate(${width / 2 - camera.x * scale}px, ${height / 2 - camera.y * scale}px) scale(${scale})`;
}

function frame(whole, glides) {
  const [left, top, across, down] = numbers(map().dataset.map);
  const { width, height } = map().getBoundingClientRect();
  const fitted = Math.min(width / across, height / down, FITTED_AT_MOST);
  const scale = whole ? fitted : isOwn ? camera.scale : Math.max(fitted, Number(map().dataset.leastScale));
  const [x, y] = numbers((lastFocus = map().dataset.focus));
  // As near to the focus as shows no more empty ground than it must.
  const along = (wanted, start, length, seen) => (length <= seen ? start + length / 2 : clamp(start + seen / 2, wanted, start + length - seen / 2));
  aim(along(x, left, across, width / scale), along(y, top, down, height / scale), scale, glides);
}

function zoom(by, towards, glides) {
  const box = map().getBoundingClientRect();
  const scale = clamp(FURTHEST, camera.scale * by, NEAREST);
  const [dx, dy] = towards ? [towards.x - box.x - box.width / 2, towards.y - box.y - box.height / 2] : [0, 0];
  const pull = 1 / camera.scale - 1 / scale;
  isOwn = true;
  aim(camera.x + dx * pull, camera.y + dy * pull, scale, glides);
}

function pan(dx, dy, glides) {
  isOwn = true;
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
  new ResizeObserver(() => (isOwn ? aim(camera.x, camera.y, camera.scale) : frame())).observe(map());
  // Not at once: the pieces are first measured where the map now lies.
  document.addEventListener("swapped", () => queueMicrotask(() => (isOwn && lastFocus === map().dataset.focus) || frame(false, true)));
  document.addEventListener("pointerdown", () => pointers.size || (travelled = 0), true);
  on("pointerdown", "[data-map]", (_, event) => event.button || pointers.set(event.pointerId, { x: event.clientX, y: event.clientY }));
  document.addEventListener("pointermove", drag);
  for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, (event) => pointers.delete(event.pointerId));
  map().addEventListener("click", (event) => event.detail && travelled >= DRAG_PIXELS && event.stopPropagation(), true);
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
    isOwn = dataset.zoom === "whole";
    frame(isOwn, true);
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
