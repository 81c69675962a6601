// Draws the lines of the chat. What people have typed only ever goes into the page as text.
//
// A line is a message, with a `name`, a `text`, a `number` and the time it was `sent`. Or it is a
// pointing, which has `words` and a `piece` in place of the last three.
import { all, one } from "./dom.js";

const MOST_LINES = 150;
const PAUSE_SECONDS = 600; // after a longer silence, the time is shown
const list = one("#talk-lines");
let lastSent = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Who said what. Each part has its own direction, so that neither can reorder the other.
export function wordsOf({ name, text, words }) {
  const who = element("b", {}, element("bdi", {}, name));
  return words ? [who, ` points at ${words}`] : [who, ": ", element("bdi", {}, text)];
}

export const spoken = (line) => element("p", {}, ...wordsOf(line)).textContent;

function timeOf(sent) {
  const date = new Date(sent * 1000);
  const day = date.toDateString() === new Date().toDateString() ? {} : { dateStyle: "medium" };
  return element("li", { className: "when" }, date.toLocaleString([], { ...day, timeStyle: "short" }));
}

function itemsFor(line) {
  const item = element("li", { className: line.is_own ? "own" : "" }, ...wordsOf(line));
  if (line.piece) {
    const button = element("button", { type: "button", className: "link" }, "Show");
    button.dataset.showsPiece = line.piece;
    item.classList.add("gesture");
    item.append(". ", button);
    return [item];
  }
  const isAfterAPause = line.sent - lastSent > PAUSE_SECONDS;
  lastSent = line.sent;
  return isAfterAPause ? [timeOf(line.sent), item] : [item];
}

export function addLine(line) {
  const waiting = all(".unsent", list);
  if (line.is_own && line.number) waiting.shift()?.remove(); // the socket is quicker than the reply
  // Somebody who points at one thing after another takes up only one line.
  const last = list.lastElementChild;
  if (line.piece && last?.matches(".gesture") && last.dataset.by === line.name) last.remove();
  const items = itemsFor(line);
  items.at(-1).dataset.by = line.name;
  for (const item of items) list.insertBefore(item, waiting[0] ?? null);
  while (list.children.length > MOST_LINES) list.firstElementChild.remove();
}

export function replaceLines(messages) {
  lastSent = 0;
  list.replaceChildren(...messages.flatMap(itemsFor), ...all(".unsent", list));
}

// Show this page's own messages that the server does not have yet, after all the others.
export function showUnsent(texts) {
  for (const item of all(".unsent", list)) item.remove();
  list.append(...texts.map((text) => element("li", { className: "own unsent" }, ...wordsOf({ name: "Sending", text }))));
}
