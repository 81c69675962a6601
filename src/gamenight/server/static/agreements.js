// Shows what the table or the room is being asked to agree to, in a strip among the notices. At a
// table those have a row of their own, so the strip covers nothing.
import { all, on, one, parse } from "./dom.js";
import "./forms.js"; // first, so that it has sent a form before this hears of it
import { dialog } from "./panels.js";
import { refreshThePage } from "./refresh.js";

const NEWS_MS = 8000;
const ASK_AGAIN_MS = 1000;
const UNREAD_MS = 800; // a tap this soon was meant for whatever was there before, such as a tip
const READ_KEY = "news read";
const DROPPED = "The proposal is no longer open. It can be made again.";
const STRIP = `<section id="agreement" aria-label="A proposal" hidden><p role="status"></p><div></div></section>`;
const read = new Set(storedAsRead());
let items = [];
let newsTimer, wasCutOff;

function storedAsRead() {
  try {
    return JSON.parse(localStorage[READ_KEY]);
  } catch {
    return []; // there is none yet, or the browser has its store turned off
  }
}

function markAsRead(id) {
  read.add(id);
  try {
    localStorage[READ_KEY] = JSON.stringify([...read].slice(-50));
  } catch {} // then only this page knows
  show();
}

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

function answerForm({ address }, isYes, label, ...fields) {
  const answer = make("input", { type: "hidden", name: "yes", value: isYes });
  return make("form", { method: "post", action: address }, answer, ...fields, make("button", { className: isYes ? "main" : "" }, label));
}

function placeField(places = []) {
  if (places.length < 2) return places.map(({ value }) => make("input", { type: "hidden", name: "place", value }));
  const options = places.map(({ label, value }) => new Option(label, value));
  return [make("select", { name: "place", required: true, ariaLabel: "Whose place" }, ...options)];
}

function controlsFor(item) {
  if (item.news) return [make("button", { type: "button", onclick: () => markAsRead(item.id) }, "OK")];
  return [item.no && answerForm(item, false, item.no), item.yes && answerForm(item, true, item.yes, ...placeField(item.places))].filter(Boolean);
}

// One thing is shown at a time: a question for this player, or else news, or else what is awaited.
function show() {
  const strip = one("#agreement");
  const item = items.find(({ yes }) => yes) ?? items.find(({ id, news }) => news && !read.has(id)) ?? items.find(({ text }) => text);
  clearTimeout(newsTimer);
  if (item?.news && !document.hidden) newsTimer = setTimeout(markAsRead, NEWS_MS, item.id);
  strip.hidden = !item;
  one("p", strip).replaceChildren(item?.news ?? item?.text ?? "", ...(item?.word ? [" ", make("b", {}, item.word)] : []));
  const controls = JSON.stringify([item?.id, item?.yes, item?.no, item?.places, item?.news]);
  if (strip.dataset.controls === controls) return; // so that they keep the focus
  strip.dataset.controls = controls;
  one("div", strip).replaceChildren(...(item ? controlsFor(item) : []));
  for (const answer of all("form button", strip)) {
    answer.disabled = true;
    setTimeout(() => (answer.disabled = false), UNREAD_MS);
  }
}

document.addEventListener("told:agreements", ({ detail }) => {
  // An open proposal normally ends in news. With none, after a lost connection, the server has restarted.
  if (wasCutOff && items.some(({ text }) => text) && !detail.length) detail.push({ id: `lost ${items.at(-1).id}`, news: DROPPED });
  [items, wasCutOff] = [detail, false];
  show();
});

document.addEventListener("reconnected", () => (wasCutOff = true));

if (one("#table, [data-live]")) {
  one(".overlays").append(parse(STRIP));
  document.addEventListener("visibilitychange", show);
}

// The panel makes way for the answer. This is heard only if the form was really sent.
on("submit", "[data-closes-panel]", (form) => form.hasAttribute("data-unsent") && dialog.close());

// Whoever waits to be let in has no socket, so their page asks until it has an answer.
async function watchTheDoor() {
  const isWaiting = one("#place-back[data-is-waiting]") && !one("[data-unsent]");
  if (isWaiting) await refreshThePage();
  if (one("[data-goes-on]")) return location.replace(one("[data-goes-on]").href);
  setTimeout(watchTheDoor, ASK_AGAIN_MS);
}

if (one("#place-back")) watchTheDoor();
