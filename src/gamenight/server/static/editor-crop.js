// The panel in which a picture is turned and cropped, by touch, mouse or keyboard.
import { on, one } from "./dom.js";
import { bitmapOf, inMemory } from "./editor-files.js";
import { isolateQuotes } from "./messages.js";

const LONGEST_SIDE = 1400; // of the canvas, in pixels
const SMALLEST = 0.05; // the frame's longer side, as a share of the picture's shorter one
const KEY_STEP = 0.02;
const ZOOM_STEP = 1.08;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
const [panel, canvas, frame] = ["#e-crop", "#e-crop canvas", "#e-frame"].map((selector) => one(selector));
const pointers = new Map();
let job; // the picture that is open, with its `ratio`, its `turns` and its `box` on the canvas
let drag;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function say(status, fault = "") {
  one("#e-crop-status").textContent = status;
  one(":scope > .fault", panel).textContent = isolateQuotes(fault);
}

// Open the panel. `getFile(waiting)` gives the picture, and `shape` is a control's data-frame.
// If the user accepts, `use` is given the file and the fields that say how to crop it.
export async function crop(getFile, title, shape, use) {
  const [width, height, outline = "box"] = shape.split(" ");
  const own = (job = { ratio: width / height || null, turns: 0, use });
  const waiting = { isWanted: () => job === own && panel.open, onTrouble: say };
  one("#e-crop-title bdi").textContent = title;
  Object.assign(panel.dataset, { outline, state: "waiting" });
  one("#e-crop-free").hidden = Boolean(own.ratio);
  say("Opening the picture…");
  if (!panel.open) panel.showModal();
  try {
    const file = await getFile(waiting);
    own.file = file && (await inMemory(file));
    own.bitmap = file && (await bitmapOf(own.file, waiting));
  } catch (error) {
    if (waiting.isWanted()) say("", error.message);
    return;
  }
  if (!waiting.isWanted()) return;
  say("");
  panel.dataset.state = "ready";
  drawThePicture();
  frame.focus();
}

// Say that a picture was not saved. It may be long after it was cropped, so this waits to be read.
export function showRefusal(title, reason) {
  if (!panel.open) {
    one("#e-crop-title bdi").textContent = title;
    panel.dataset.state = "waiting";
    panel.showModal();
  }
  say("", `The picture for “${title}” was not saved. ${reason}`);
}

function drawThePicture() {
  const { bitmap, turns } = job;
  const scale = LONGEST_SIDE / Math.max(bitmap.width, bitmap.height);
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(Math.round(side * scale), 1));
  [canvas.width, canvas.height] = turns % 2 ? [height, width] : [width, height];
  const pen = canvas.getContext("2d");
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.rotate((turns * Math.PI) / 2);
  pen.drawImage(bitmap, -width / 2, -height / 2, width, height);
  canvas.parentElement.style.setProperty("--ratio", canvas.width / canvas.height);
  const ratio = job.ratio ?? canvas.width / canvas.height;
  const w = Math.min(canvas.width, canvas.height * ratio);
  place({ x: (canvas.width - w) / 2, y: (canvas.height - w / ratio) / 2, w, h: w / ratio });
}

// Put the frame as near to a box as the picture's edges allow.
function place({ x, y, w, h }) {
  job.box = { x: clamp(x, 0, canvas.width - w), y: clamp(y, 0, canvas.height - h), w, h };
  const [left, top, right, bottom] = shares();
  frame.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
}

// The frame's left, top, right and bottom, as shares of the turned picture.
function shares() {
  const { x, y, w, h } = job.box;
  return [x / canvas.width, y / canvas.height, (x + w) / canvas.width, (y + h) / canvas.height].map((share) => clamp(share, 0, 1));
}

const leastSide = () => SMALLEST * Math.min(canvas.width, canvas.height);

function scale({ x, y, w, h }, factor) {
  const by = clamp(factor, leastSide() / Math.max(w, h), Math.min(canvas.width / w, canvas.height / h));
  place({ x: x + (w - w * by) / 2, y: y + (h - h * by) / 2, w: w * by, h: h * by });
}

// Move one corner, while the opposite one stays. A corner is [1, 1] for the bottom right.
function stretch(box, [across, down], dx, dy) {
  const roomAcross = across > 0 ? canvas.width - box.x : box.x + box.w;
  const roomDown = down > 0 ? canvas.height - box.y : box.y + box.h;
  let [w, h] = [box.w + across * dx, box.h + down * dy];
  if (job.ratio) {
    const alongTheDiagonal = (w * box.w + h * box.h) / (box.w ** 2 + box.h ** 2);
    const by = clamp(alongTheDiagonal, leastSide() / Math.max(box.w, box.h), Math.min(roomAcross / box.w, roomDown / box.h));
    [w, h] = [box.w * by, box.h * by];
  } else [w, h] = [clamp(w, leastSide(), roomAcross), clamp(h, leastSide(), roomDown)];
  place({ x: across > 0 ? box.x : box.x + box.w - w, y: down > 0 ? box.y : box.y + box.h - h, w, h });
}

// A gesture starts afresh whenever a finger comes or goes.
function startAGesture(corner) {
  drag = { box: job?.box, from: [...pointers.values()], corner };
}

function follow(event) {
  if (!pointers.has(event.pointerId) || !job) return;
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
  const [{ box, from, corner }, now] = [drag, [...pointers.values()]];
  const span = ([a, b]) => Math.max(Math.hypot(a[0] - b[0], a[1] - b[1]), 1);
  const [dx, dy] = [0, 1].map((axis) => ((now[0][axis] - from[0][axis]) * canvas.width) / canvas.getBoundingClientRect().width);
  if (now.length > 1) scale(box, span(now) / span(from));
  else if (corner) stretch(box, corner, dx, dy);
  else place({ ...box, x: box.x + dx, y: box.y + dy });
}

function pressAKey(event) {
  const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
  if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || zoom || event.key === "Enter")) return;
  event.preventDefault();
  if (zoom) return scale(job.box, zoom);
  if (!arrow) return accept(shares());
  const [dx, dy] = arrow.map((way) => way * KEY_STEP * LONGEST_SIDE);
  if (event.shiftKey) stretch(job.box, [1, 1], dx, dy);
  else place({ ...job.box, x: job.box.x + dx, y: job.box.y + dy });
}

function accept([left, top, right, bottom]) {
  const { use, file, turns } = job;
  panel.close();
  document.dispatchEvent(new Event("decided")); // the focus goes back to the button that opened this
  use(file, { left, top, right, bottom, turns });
}

const ACTIONS = {
  turn() {
    job.turns = (job.turns + 1) % 4;
    drawThePicture();
  },
  smaller: () => scale(job.box, ZOOM_STEP ** -2),
  larger: () => scale(job.box, ZOOM_STEP ** 2),
  whole: () => accept([0, 0, 1, 1]),
  use: () => accept(shares()),
};

const room = one("#e-crop-room");
room.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  room.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
  startAGesture(event.target.dataset.corner?.split(" ").map(Number));
});
room.addEventListener("pointermove", follow);
room.addEventListener("lostpointercapture", ({ pointerId }) => {
  if (pointers.delete(pointerId)) startAGesture();
});
room.addEventListener("wheel", (event) => {
  event.preventDefault();
  scale(job.box, ZOOM_STEP ** Math.sign(event.deltaY));
});
room.addEventListener("click", () => frame.focus());
frame.addEventListener("keydown", pressAKey);
on("click", "#e-crop[open] [data-crop]", ({ dataset }) => ACTIONS[dataset.crop]());
panel.addEventListener("close", () => {
  if (panel.open) return; // it has been opened again since
  job?.bitmap?.close();
  job = null;
  pointers.clear();
});
