// For when the chat is out of sight: a glimpse of each new line and, at a table, a button that counts
// what is unread and a sheet that stays above the on-screen keyboard.
import { all, inputKind, isShown, on, one } from "./dom.js";
import { spoken, wordsOf } from "./talk-lines.js";

const GLIMPSE_MS = 6000;
const MOST_COUNTED = 9;
const [talk, sheet, button] = ["#talk", "#talk-sheet", "#talk-button"].map((id) => one(id));
const glimpse = Object.assign(document.createElement("button"), { id: "glimpse", type: "button", hidden: true });
const LAST_READ = `talk read ${talk?.dataset.conversation}`; // shared by the room's pages and tabs
let fromOthers = []; // the numbers of their messages
let lastRead = 0;
let timer;

// Whether the latest line can be seen. A room's page may be scrolled away from it.
function isInSight() {
  const { bottom } = one(".scrolls", talk).getBoundingClientRect();
  return isShown(talk) && bottom > 0 && bottom <= innerHeight;
}

// Open the sheet, unless the chat is in view anyway, and put the focus on one of its parts.
export function openSheet(part) {
  if (sheet && !isShown(talk) && document.body.dataset.talk) {
    sheet.append(talk);
    fitTheSheet();
    sheet.showModal();
  }
  if (!sheet) talk.scrollIntoView({ block: "nearest" });
  glimpse.hidden = true;
  part.focus({ preventScroll: true });
  countUnread();
}

export function closeSheet() {
  if (!sheet?.open) return;
  sheet.close();
  sheet.before(talk);
}

// An on-screen keyboard lies over the page, and only the visual viewport says what it leaves.
function fitTheSheet() {
  sheet.style.setProperty("--seen", `${visualViewport.height}px`);
  sheet.style.setProperty("--seen-from", `${visualViewport.offsetTop}px`);
}

function countUnread() {
  const isBeingRead = isInSight() && !document.hidden && fromOthers.length;
  if (isBeingRead) lastRead = fromOthers.at(-1);
  try {
    if (isBeingRead) localStorage.setItem(LAST_READ, lastRead);
    lastRead = Number(localStorage.getItem(LAST_READ));
  } catch {} // the browser's store is full or turned off, so only this page knows
  if (!button) return;
  const unread = fromOthers.filter((number) => number > lastRead).length;
  one("b", button).textContent = unread > MOST_COUNTED ? `${MOST_COUNTED}+` : unread || "";
  button.setAttribute("aria-label", unread ? `Chat, ${unread} unread` : "Chat");
}

export function noteHistory(messages) {
  fromOthers = messages.filter(({ is_own }) => !is_own).map(({ number }) => number);
  countUnread();
}

// Have a new line from somebody else heard by a screen reader, and seen even while the sheet is shut.
export function bringToNotice(line) {
  if (line.is_own) return;
  if (line.number) fromOthers.push(line.number);
  countUnread();
  const region = all("[data-talk-told]").find(isShown);
  const told = Object.assign(document.createElement("span"), { textContent: `${spoken(line)} ` });
  region?.append(told);
  setTimeout(() => told.remove(), GLIMPSE_MS);
  if (isInSight() || "screen" in document.body.dataset) return;
  const words = document.createElement("span");
  words.append(...wordsOf(line));
  glimpse.replaceChildren(words);
  if (line.piece) glimpse.dataset.showsPiece = line.piece;
  else delete glimpse.dataset.showsPiece;
  glimpse.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (glimpse.hidden = true), GLIMPSE_MS);
}

if (talk) {
  document.body.append(glimpse);
  document.addEventListener("awake", countUnread);
  new IntersectionObserver(countUnread).observe(one(".phrases", talk));
  // A finger may only want to read, so no keyboard comes up until the field is tapped.
  on("click", "#talk-button, #glimpse:not([data-shows-piece])", () => {
    openSheet(one(inputKind() === "touch" || document.body.dataset.talk === "reads" ? "#talk-title" : "#talk-text"));
  });
}
if (sheet) {
  on("click", "[data-closes-talk]", closeSheet);
  sheet.addEventListener("close", () => {
    if (!sheet.open && sheet.contains(talk)) sheet.before(talk);
  });
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fitTheSheet);
  addEventListener("storage", ({ key }) => key === LAST_READ && countUnread());
  document.addEventListener("told:gone", closeSheet);
}
