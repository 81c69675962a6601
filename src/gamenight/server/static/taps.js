// Makes a double click or tap act once, whatever has slid under the pointer since the first half.
// A control that is meant to be pressed again and again has data-repeats.

const DOUBLE_MS = 450;
const DOUBLE_PIXELS = 24;
const TYPED_IN = "textarea, input:not([type=checkbox], [type=file])";
let isTouch, isRepeat;

// The last tap is kept in the tab's own store, since the first half may have led to another page.
const lastTap = () => JSON.parse(sessionStorage.lastTap ?? "{}");

function repeatsTheLast({ screenX, screenY, detail, timeStamp }) {
  const [last, at] = [lastTap(), performance.timeOrigin + timeStamp];
  const isSoon = at - last.at < DOUBLE_MS || timeStamp <= 0; // it was made before this page began
  // The system counts a mouse's clicks, at the speed that its user has chosen.
  const isDoubleClick = detail === 2 || (detail > 2 && isSoon);
  const isDoubleTap = isSoon && Math.hypot(screenX - last.x, screenY - last.y) < DOUBLE_PIXELS;
  const repeats = isTouch ? isDoubleTap : isDoubleClick;
  if (!repeats) sessionStorage.lastTap = JSON.stringify({ at, x: screenX, y: screenY });
  return repeats;
}

addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"), true);

// A tap sends this too, just before its click.
addEventListener("mousedown", (event) => {
  isRepeat = repeatsTheLast(event) && !event.target.closest(`${TYPED_IN}, [data-repeats]`);
  // A second half would open a menu, or take the focus from what the first half has opened.
  if (isRepeat && event.target.closest("select, button, a, summary, [role=button]")) event.preventDefault();
}, true);

addEventListener("click", (event) => {
  if (!isRepeat || !event.detail) return; // a key's click has no count
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

// A key that is held down is one press too. So is a second press just after one that made a move,
// or that led from the question to a piece, since the focus has gone on to something else.
let pressedAt, decidedAt;
for (const type of ["decided", "led"]) document.addEventListener(type, () => (decidedAt = pressedAt));
addEventListener("pointerdown", () => (pressedAt = decidedAt = undefined), true);
addEventListener("keydown", (event) => {
  const presses = (event.key === "Enter" || (event.key === " " && event.target.matches("button, [role=button]"))) && !event.target.closest("textarea, [data-repeats]");
  if (!presses) {
    pressedAt = decidedAt = undefined;
    return;
  }
  pressedAt = event.timeStamp;
  if (!(event.repeat || event.timeStamp - decidedAt < DOUBLE_MS)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);
