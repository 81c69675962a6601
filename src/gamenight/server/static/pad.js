// A score pad. This browser keeps it, and the server works out and draws what each tap makes of it.
import { handle, send, takeUp, unsent } from "./outbox.js";
import { load, onChangeElsewhere, save } from "./pad-store.js";
import { all, on, one, parse, read } from "./page.js";
import { morph } from "./swap.js";

const [URL_OF_THE_PAD, VIEW] = [location.pathname, `view ${location.pathname}`];
const OPPOSITE = { undo: "redo", redo: "undo" };
const RETRY_MS = 3000;
const [REFUSALS_REACH_PX, FINGER_PX] = [280, 80];
let view = sessionStorage.getItem(VIEW) ?? ""; // the zoo that this tab has asked for
let picked = "";
let asked; // what the tap on its way was sent with
let latestLook, focusedAt;

const pad = () => one("#pad");
const fieldsFor = ({ kept, library, packs }, more) => ({ kept, library, packs, view, ...more });
const isSame = (a, b) => ["kept", "library", "packs"].every((key) => a[key] === b[key]);
const pending = (book) => unsent("tap").filter(({ id }) => !book.landed.includes(id));

// Taps

function tap(details, replaces) {
  takeUp("tap"); // so that every tab lands the taps in the order that they were made
  send({ kind: "tap", url: URL_OF_THE_PAD, view: pad().dataset.drawn, ...details }, replaces);
}

let beganOnAPlace; // the last click that was let through

// The second half of a double tap does nothing. On a place it may have been meant, so the pad asks.
function askAbout(place, { clientY }) {
  const book = load();
  // Its buttons must not come up under a finger that is still tapping.
  const below = innerHeight - clientY;
  one("#pad-refusals").style.bottom = below < REFUSALS_REACH_PX ? `${below + FINGER_PX}px` : "";
  book.refusals.push({ label: labelOf(place), reason: "It was taken for a double tap.", again: { tap: place.dataset.move, view: pad().dataset.drawn } });
  save(book);
  mark();
}

// Undo and Redo name their step. It is not there if its tap was refused, or another tab was first.
function stepOf(change, book) {
  const step = book[change.travels]?.at(-1);
  return step?.id === change.step ? step : undefined;
}

function fieldsOf(change) {
  const book = load();
  asked = { pad: book.now, after: book.landed.at(-1), view };
  if (book.landed.includes(change.id)) return fieldsFor(book.now);
  const step = stepOf(change, book);
  return step ? fieldsFor(step.pad, { view: step.view ?? view }) : fieldsFor(book.now, { tap: change.tap ?? "" });
}

function isOutdated() {
  const book = load();
  return !isSame(book.now, asked.pad) || book.landed.at(-1) !== asked.after;
}

function accepted(change, reply) {
  const [book, fresh] = [load(), parse(reply.text).firstElementChild];
  if (!book.landed.includes(change.id)) {
    if (change.travels) travel(book, change);
    else record(book, change, padIn(fresh));
    book.landed.push(change.id);
    save(book);
  }
  if (view === asked.view) draw(fresh);
  else look();
}

function refused(change, { reason }) {
  const book = load();
  if (!book.landed.includes(change.id)) {
    book.landed.push(change.id);
    book.refusals.push({ label: change.label, reason });
    save(book);
  }
  look();
}

const padIn = ({ dataset: { kept, library, packs } }) => ({ kept, library, packs });

function record(book, change, after) {
  if (isSame(book.now, after)) return;
  // The letters of one name are undone together.
  const carriesOn = change.run && !book.redo.length && book.undo.at(-1)?.run === change.run;
  const step = carriesOn ? book.undo.pop() : { pad: book.now, view: change.view, run: change.run };
  book.undo.push({ ...step, id: change.id });
  Object.assign(book, { now: after, redo: [] });
}

function travel(book, change) {
  const step = stepOf(change, book);
  if (!step) return book.refusals.push({ label: change.label, reason: "That was not the latest change to the pad. Look, and try again." });
  book[change.travels].pop();
  book[OPPOSITE[change.travels]].push({ ...step, pad: book.now });
  book.now = step.pad;
}

// The ids of the steps, as they will be once every tap has landed.
function stepsToCome(book) {
  const ids = { undo: book.undo.map(({ id }) => id), redo: book.redo.map(({ id }) => id) };
  for (const { id, travels } of pending(book)) {
    if (travels) ids[OPPOSITE[travels]].push(...ids[travels].splice(-1));
    else Object.assign(ids, { undo: [...ids.undo, id], redo: [] });
  }
  return ids;
}

// Drawing

async function look() {
  const [own, { now }] = [(latestLook = {}), load()];
  mark();
  const reply = await read(URL_OF_THE_PAD, { body: new URLSearchParams(fieldsFor(now)), isWanted: () => own === latestLook });
  if (own !== latestLook) return;
  if (!reply) return setTimeout(() => own === latestLook && look(), RETRY_MS);
  const [book, fresh] = [load(), parse(reply.text).firstElementChild];
  if (!isSame(book.now, now)) return look();
  // A pad that is new, or older than this version, has just been given its copy of the pack.
  if (fresh.dataset.kept && !isSame(now, padIn(fresh))) save({ ...book, now: padIn(fresh) });
  draw(fresh);
}

function draw(fresh) {
  latestLook = null;
  if (pad().dataset.drawn) one("[data-set-up]", fresh)?.removeAttribute("open"); // it is the user's to open now
  morph(pad(), fresh);
  view = pad().dataset.drawn ?? view;
  sessionStorage.setItem(VIEW, view);
  mark();
}

// Whatever the drawing lacks: what is picked up, what is not sent yet, and what was refused.
function mark() {
  const book = load();
  const [taps, steps] = [pending(book), stepsToCome(book)];
  for (const each of all("[data-pick]")) each.setAttribute("aria-pressed", each.dataset.pick === picked);
  for (const each of all("[data-view]")) each.ariaBusy = (each.dataset.view === view && view !== pad().dataset.drawn) || null;
  for (const each of all("[data-pad-history]")) each.disabled = !steps[each.dataset.padHistory].length;
  for (const piece of all("#pad [data-move]")) markAsUnsent(piece, taps.filter(({ tap }) => tap === piece.dataset.move).length);
  for (const each of all("[data-when]")) each.toggleAttribute("data-shown", each.dataset.when === picked || each.hasAttribute("data-unsent"));
  for (const field of all("#pad [data-tap]")) showTheValue(field, unsent("tap").findLast((tap) => tap.field === field.dataset.tap));
  showTheRefusals(book.refusals);
}

function markAsUnsent(element, count) {
  if (count) element.dataset.unsent = count;
  else delete element.dataset.unsent;
  // A mark for another species must not take a touch that is meant for the one picked up.
  if (element.dataset.when) element.inert = element.dataset.when !== picked;
}

function showTheValue(field, change) {
  const value = change?.value ?? field.dataset.value;
  const isBeingTyped = field.matches("input:focus") && field.value.trim().replace(/\s+/g, " ").normalize() === value;
  if (field.value !== value && !isBeingTyped) field.value = value;
  markAsUnsent(field, change ? 1 : 0);
}

function showTheRefusals(refusals) {
  const list = one("#pad-refusals [role=log]");
  const [fresh, had] = [list.cloneNode(), list.textContent];
  const lines = refusals.map(({ label, reason }) => `“${label}” was not done. ${reason}`);
  for (const line of new Set(lines)) {
    const times = lines.filter((each) => each === line).length;
    fresh.append(Object.assign(document.createElement("p"), { textContent: times > 1 ? `${line} (${times} times)` : line }));
  }
  morph(list, fresh);
  const doubles = refusals.filter(({ again }) => again).length;
  Object.assign(one("[data-pad-again]"), { hidden: !doubles, textContent: `Add ${doubles} more` });
  one("#pad-refusals").hidden = !refusals.length;
  if (list.textContent !== had) list.scrollTop = list.scrollHeight;
}

function labelOf(control) {
  const [whose, own] = [control.closest("[data-whose]")?.ariaLabel, control.ariaLabel ?? control.textContent.trim()];
  return whose ? `${whose}: ${own.replace(/\.$/, "")}` : own;
}

function entered({ dataset: { tap: field }, value, labels }, words) {
  return { tap: `${field} ${value}`, field, value, label: `${labels[0].firstChild.textContent.trim()}: ${words}` };
}

if (pad()) {
  handle("tap", { fieldsOf, isOutdated, accepted, refused });
  look();
  onChangeElsewhere(look);
  document.addEventListener("outbox", mark);
  document.addEventListener("awake", look);
  on("click", "#pad [data-pick]", (piece) => {
    picked = piece.dataset.pick;
    one("#pad [data-set-up]").open = false; // now, and not under a finger that is placing
    mark();
  });
  on("click", "#pad [data-view]", (button) => {
    view = button.dataset.view;
    look();
  });
  on("click", "#pad [data-move]", (piece) => tap({ tap: piece.dataset.move, label: labelOf(piece) }));
  // taps.js prevents this when it is going to stop the click.
  on("mousedown", "#pad [data-move][data-when]:not([data-when=take-back])", (place, event) => event.defaultPrevented && !event.button && beganOnAPlace && askAbout(place, event));
  document.addEventListener("click", ({ target }) => (beganOnAPlace = target.matches("[data-move], [data-move] *")));
  on("change", "#pad select[data-tap]", (menu) => tap(entered(menu, menu.selectedOptions[0].text)));
  on("focusin", "#pad input[data-tap]", () => (focusedAt = Date.now()));
  on("input", "#pad input[data-tap]", (field) => {
    const run = `${field.dataset.tap} ${focusedAt}`;
    tap({ ...entered(field, field.value), run }, (last) => last.run === run);
  });
  on("click", "[data-pad-history]", (button) => {
    takeUp("tap");
    const travels = button.dataset.padHistory;
    tap({ travels, step: stepsToCome(load())[travels].at(-1), label: labelOf(button) });
  });
  on("click", "[data-pad-again]", () => {
    const book = load();
    save({ ...book, refusals: book.refusals.filter(({ again }) => !again) });
    for (const { label, again } of book.refusals) if (again) tap({ ...again, label });
  });
  on("click", "[data-pad-dismiss]", () => {
    save({ ...load(), refusals: [] });
    mark();
  });
  on("keydown", "#pad [role=button]", (piece, event) => {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) piece.click();
  });
}
