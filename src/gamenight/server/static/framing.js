// Works out where a map's camera goes, so that all that matters is in the part of the map that can be seen.
// A box is { left, top, right, bottom }.
import { all, isShown, one } from "./dom.js";

const MOST_FITTED_SCALE = 1.25;
const MARGIN_PIXELS = 3;

export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));
const numbers = (text) => text.split(" ").map(Number);
const across = (box) => box.right - box.left;
const down = (box) => box.bottom - box.top;
const scaleToFit = (box, room) => Math.min(across(room) / across(box), down(room) / down(box));

export function boundsOf(map) {
  const [left, top, width, height] = numbers(map.dataset.map);
  return { left, top, right: left + width, bottom: top + height };
}

export const litPieces = (map) => all("[data-move], [data-pick]", map).filter(isShown);

function around(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

// A piece's corners in the map's own units. They come from its attributes, since it may be gliding.
function cornersOf(piece, layer) {
  const { x, y, width, height } = piece.getBBox();
  let corners = [[x, y], [x + width, y], [x, y + height], [x + width, y + height]].map((corner) => new DOMPoint(...corner));
  for (let part = piece; part !== layer; part = part.parentNode) {
    for (const { matrix } of [...(part.transform?.baseVal ?? [])].reverse()) corners = corners.map((corner) => corner.matrixTransform(matrix));
  }
  return corners;
}

// Each largest box of the map that nothing lies over, in pixels from its middle.
function clearBoxes(map) {
  const { x, y, width, height } = map.getBoundingClientRect();
  const fromTheMiddle = ({ left, top, right, bottom }) => {
    const [dx, dy] = [x + width / 2, y + height / 2];
    return { left: left - dx, top: top - dy, right: right - dx, bottom: bottom - dy };
  };
  let boxes = [{ left: MARGIN_PIXELS - width / 2, top: MARGIN_PIXELS - height / 2, right: width / 2 - MARGIN_PIXELS, bottom: height / 2 - MARGIN_PIXELS }];
  for (const cover of all("[data-over-map]").filter(isShown).map((each) => fromTheMiddle(each.getBoundingClientRect()))) {
    const isClear = (box) => cover.left >= box.right || cover.right <= box.left || cover.top >= box.bottom || cover.bottom <= box.top;
    const cut = (box) => [{ right: cover.left }, { left: cover.right }, { bottom: cover.top }, { top: cover.bottom }].map((side) => ({ ...box, ...side }));
    const rest = boxes.flatMap((box) => (isClear(box) ? [box] : cut(box))).filter((box) => across(box) > 0 && down(box) > 0);
    if (rest.length) boxes = rest;
  }
  return boxes;
}

// The camera that shows `wanted` in `room`, at no more than this scale, with as little empty ground as it can.
function cameraFor(wanted, bounds, room, most) {
  const scale = Math.min(most, scaleToFit(wanted, room));
  const along = (start, end) => {
    const half = (room[end] - room[start]) / 2 / scale;
    const middleOf = (box) => (box[start] + box[end]) / 2;
    const onTheMap = bounds[end] - bounds[start] <= 2 * half ? middleOf(bounds) : clamp(bounds[start] + half, middleOf(wanted), bounds[end] - half);
    return clamp(wanted[end] - half, onTheMap, wanted[start] + half) - middleOf(room) / scale;
  };
  return { x: along("left", "right"), y: along("top", "bottom"), scale };
}

// The camera for the whole map, or for its focus, its lit pieces, whatever has data-framed and the pieces in `also`.
// It is never nearer than `scale`. Without that, it is as near as data-least-scale, or nearer if the whole map fits.
export function framed(map, { whole = false, scale, also = [] } = {}) {
  const [bounds, layer] = [boundsOf(map), one("g", map)];
  const [x, y] = numbers(map.dataset.focus);
  const pieces = [...litPieces(map), ...all("[data-framed]", map).filter(isShown), ...also];
  const wanted = whole ? bounds : around([{ x, y }, ...pieces.flatMap((piece) => cornersOf(piece, layer))]);
  const usual = (room) => Math.max(Math.min(scaleToFit(bounds, room), MOST_FITTED_SCALE), Number(map.dataset.leastScale));
  const roomiestFirst = clearBoxes(map).sort((a, b) => across(b) * down(b) - across(a) * down(a));
  const cameras = roomiestFirst.map((room) => cameraFor(wanted, bounds, room, scale ?? usual(room)));
  return cameras.reduce((best, each) => (each.scale > best.scale ? each : best));
}
