// Teaches a newcomer: shows the first tip of this decision that they have not read, and rings its piece.
import { all, isShown, on, one } from "./dom.js";
import { tabFor } from "./panes.js";
import { remark } from "./remarks.js";

const KEY = "gamenight-tips";
const lesson = one("#lesson");
let memory = { isOff: false, read: [] }; // all that there is, if the browser will store nothing
let showing; // the key of the tip on the screen

function recall() {
  try {
    memory = { ...memory, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {}
}

function remember(change) {
  memory = { ...memory, ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {}
}

// Players who pass a device round learn separately. Otherwise each would miss the tips that another
// had read, and could tell from a missing tip what the other holds.
function keyOf(tip) {
  const { look, seat } = one("#table").dataset;
  return look ? `${tip.dataset.key} ${seat}` : tip.dataset.key;
}

function markAsRead() {
  if (showing && !memory.read.includes(showing)) remember({ read: [...memory.read, showing] });
}

function show() {
  // A tip that was read by moving stays until the next question, so that the board keeps still.
  const isDue = (tip) => !memory.isOff && (keyOf(tip) === showing || !memory.read.includes(keyOf(tip)));
  const tip = all("#tips > *").find(isDue);
  showing = tip && keyOf(tip);
  lesson.hidden = !tip;
  const text = tip?.textContent ?? "";
  for (const place of all("[data-tip-text]")) if (place.textContent !== text) place.textContent = text;
  one("#tips-switch small").textContent = memory.isOff ? "off" : "on";
  point();
}

function point() {
  const name = all("#tips > *").find((tip) => keyOf(tip) === showing)?.dataset.points;
  const pieces = name ? all(`#board [data-tip~="${CSS.escape(name)}"]`) : [];
  const seen = pieces.some(isShown) ? pieces.filter(isShown) : pieces.map(tabFor).filter(Boolean);
  for (const each of all("[data-tipped]")) if (!seen.includes(each)) each.removeAttribute("data-tipped");
  for (const each of seen) each.setAttribute("data-tipped", "");
  lesson.toggleAttribute("data-points", seen.length > 0);
}

function showAfresh() {
  showing = undefined;
  show();
}

function switchTips(isOff) {
  remember({ isOff, read: [] });
  showAfresh();
  remark(isOff ? "Tips are off. Tips, in the menu, brings them back." : "Tips are on. Each will show again when its rule matters.");
}

if (lesson) {
  recall();
  show();
  on("click", "#lesson", (_, { target }) => {
    if (target.closest("[data-stops-tips]")) return switchTips(true);
    markAsRead();
    showAfresh();
  });
  on("click", "#tips-switch", () => switchTips(!memory.isOff));
  for (const type of ["click", "keyup", "resize"]) addEventListener(type, point); // a pane may have opened or shut
  addEventListener("storage", recall); // another tab has read one
  addEventListener("decided", markAsRead, true); // before a cover takes the tip away
  document.addEventListener("asked", showAfresh);
  document.addEventListener("swapped", show);
}
