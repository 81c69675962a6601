// The score pad. This browser stores the pad, and the server applies each tap to it and draws the result.
import { all, isShown, on, one, parse } from "./dom.js";
import { isolateQuotes } from "./messages.js";
import { handle, send, takeUp, unsent } from "./outbox.js";
import { load, onChangeElsewhere, save } from "./pad-store.js";
import { showPane } from "./panes.js";
import { read } from "./requests.js";
import { morph } from "./swap.js";

const URL_OF_THE_PAD = location.pathname;
const VIEW = `view ${location.pathname}`;
const OPPOSITE = { undo: "redo", redo: "undo" };
const RETRY_MS = 3000;
const REFUSALS_REACH_PX = 280;
const FINGER_PX = 80;
let view = sessionStorage.getItem(VIEW) ?? ""; // the zoo that this tab has asked for
let picked = "";
let asked; // what the tap on its way was sent with
let latestRefresh, focusedAt;

const pad = () => one("#pad");
const closeTheSetUp = () => one("#pad [data-set-up]")?.removeAttribute("open");
const fieldsFor = ({ kept, library, packs }, more) => ({ kept, library, packs, view, ...more });
const isSame = (a, b) => ["kept", "library", "packs"].every((key) => a[key] === b[key]);
const pending = (state) => unsent("tap").filter(({ id }) => !state.landed.includes(id));

// Taps

function tap(details, replaces) {
  takeUp("tap"); // so that every tab lands the taps in the order that they were made
  send({ kind: "tap", url: URL_OF_THE_PAD, view: pad().dataset.drawn, ...details }, replaces);
}

let beganOnAPlace; // whether the last click that was let through was on a place

// The second half of a double tap does nothing. On a place it may have been meant, so the pad asks.
function offerToRepeat(place, { clientY }) {
  const state = load();
  // Its buttons must not come up under a finger that is still tapping.
  const below = innerHeight - clientY;
  one("#pad-refusals").style.bottom = below < REFUSALS_REACH_PX ? `${below + FINGER_PX}px` : "";
  state.refusals.push({ label: labelOf(place), reason: "It was taken for a double tap.", again: { tap: place.dataset.move, view: pad().dataset.drawn } });
  save(state);
  showLocalState();
}

// Find the step that an Undo or a Redo names. It is missing if its tap was refused, or another tab was first.
function stepOf(change, state) {
  const step = state[change.travels]?.at(-1);
  return step?.id === change.step ? step : undefined;
}

function fieldsOf(change) {
  const state = load();
  asked = { pad: state.now, after: state.landed.at(-1), view };
  if (state.landed.includes(change.id)) return fieldsFor(state.now);
  const step = stepOf(change, state);
  return step ? fieldsFor(step.pad, { view: step.view ?? view }) : fieldsFor(state.now, { tap: change.tap ?? "" });
}

function isOutdated() {
  const state = load();
  return !isSame(state.now, asked.pad) || state.landed.at(-1) !== asked.after;
}

function accepted(change, reply) {
  const [state, fresh] = [load(), parse(reply.text).firstElementChild];
  if (!state.landed.includes(change.id)) {
    if (change.travels) undoOrRedo(state, change);
    else record(state, change, padIn(fresh));
    state.landed.push(change.id);
    save(state);
  }
  if (view === asked.view) draw(fresh);
  else refresh();
}

function refused(change, { reason }) {
  const state = load();
  if (!state.landed.includes(change.id)) {
    state.landed.push(change.id);
    state.refusals.push({ label: change.label, reason });
    save(state);
  }
  refresh();
}

const padIn = ({ dataset: { kept, library, packs } }) => ({ kept, library, packs });

// Store the pad as a tap has left it, with a step for Undo.
function record(state, change, after) {
  if (isSame(state.now, after)) return;
  // The letters of one name are undone together.
  const carriesOn = change.run && !state.redo.length && state.undo.at(-1)?.run === change.run;
  const step = carriesOn ? state.undo.pop() : { pad: state.now, view: change.view, run: change.run };
  state.undo.push({ ...step, id: change.id });
  Object.assign(state, { now: after, redo: [] });
}

// Carry out an Undo or a Redo.
function undoOrRedo(state, change) {
  const step = stepOf(change, state);
  if (!step) return state.refusals.push({ label: change.label, reason: "That was not the latest change to the pad. Look, and try again." });
  state[change.travels].pop();
  state[OPPOSITE[change.travels]].push({ ...step, pad: state.now });
  state.now = step.pad;
}

// Return the ids of the steps of Undo and Redo, as they will be once every tap has landed.
function stepsToCome(state) {
  const ids = { undo: state.undo.map(({ id }) => id), redo: state.redo.map(({ id }) => id) };
  for (const { id, travels } of pending(state)) {
    if (travels) ids[OPPOSITE[travels]].push(...ids[travels].splice(-1));
    else Object.assign(ids, { undo: [...ids.undo, id], redo: [] });
  }
  return ids;
}

// Drawing

// Fetch the pad's drawing, without changing the pad.
async function refresh() {
  const [own, { now }] = [(latestRefresh = {}), load()];
  showLocalState();
  const reply = await read(URL_OF_THE_PAD, { body: new URLSearchParams(fieldsFor(now)), isWanted: () => own === latestRefresh });
  if (own !== latestRefresh) return;
  if (!reply) return setTimeout(() => {
    if (own === latestRefresh) refresh();
  }, RETRY_MS);
  const [state, fresh] = [load(), parse(reply.text).firstElementChild];
  if (!isSame(state.now, now)) return refresh();
  // A pad that is new, or older than this version, has just been given its copy of the pack.
  if (fresh.dataset.kept && !isSame(now, padIn(fresh))) save({ ...state, now: padIn(fresh) });
  draw(fresh);
}

function draw(fresh) {
  latestRefresh = null;
  if (pad().dataset.drawn) one("[data-set-up]", fresh)?.removeAttribute("open"); // it is the user's to open now
  const hadTheFocus = pad().contains(document.activeElement);
  morph(pad(), fresh);
  view = pad().dataset.drawn ?? view;
  sessionStorage.setItem(VIEW, view);
  showLocalState();
  if (hadTheFocus) keepTheFocus();
}

// A place that has been filled is gone, and so is the button that emptied the zoos.
function keepTheFocus() {
  if (pad().contains(document.activeElement) && isShown(document.activeElement)) return;
  (one("#pad [data-pick][aria-pressed=true]") ?? one("#pad [data-pick]"))?.focus({ preventScroll: true });
}

function leaveTheSetUp() {
  closeTheSetUp();
  one("#pad [data-set-up] > summary").focus();
}

// Add what the server's drawing lacks: what is picked up, what is not sent yet, and what was refused.
function showLocalState() {
  const state = load();
  const [taps, steps] = [pending(state), stepsToCome(state)];
  for (const each of all("[data-pick]")) each.setAttribute("aria-pressed", each.dataset.pick === picked);
  for (const each of all("[data-view]")) each.ariaBusy = each.dataset.view === view && view !== pad().dataset.drawn ? "true" : null;
  for (const each of all("[data-pad-history]")) each.disabled = !steps[each.dataset.padHistory].length;
  for (const piece of all("#pad [data-move]")) markAsUnsent(piece, taps.filter(({ tap }) => tap === piece.dataset.move).length);
  for (const each of all("[data-when]")) each.toggleAttribute("data-shown", each.dataset.when === picked || each.hasAttribute("data-unsent"));
  for (const field of all("#pad [data-tap]")) showTheValue(field, unsent("tap").findLast((tap) => tap.field === field.dataset.tap));
  showTheRefusals(state.refusals);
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
  const lines = refusals.map(({ label, reason }) => isolateQuotes(`“${label}” was not done. ${reason}`));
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

// Describe the tap that a menu or a text field makes.
function entered({ dataset: { tap: field }, value, labels }, words) {
  return { tap: `${field} ${value}`, field, value, label: `${labels[0].firstChild.textContent.trim()}: ${words}` };
}

if (pad()) {
  handle("tap", { fieldsOf, isOutdated, accepted, refused });
  refresh();
  onChangeElsewhere(refresh);
  document.addEventListener("outbox", showLocalState);
  document.addEventListener("awake", refresh);
  on("click", "#pad [data-pick]", (piece) => {
    picked = piece.dataset.pick;
    closeTheSetUp(); // now, and not under a finger that is placing
    showPane(null);
    showLocalState();
  });
  on("click", "#pad [data-tab]", closeTheSetUp);
  on("click", "#pad [data-set-up] > summary", () => showPane(null));
  on("click", "[data-set-up-done]", leaveTheSetUp);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && one("#pad [data-set-up][open]") && !one("dialog[open]")) leaveTheSetUp();
  });
  on("click", "#pad-clear", () => {
    showPane(null);
    keepTheFocus();
  });
  on("click", "#pad [data-view]", (button) => {
    showPane(null);
    view = button.dataset.view;
    refresh();
  });
  on("click", "#pad [data-move]", (piece) => tap({ tap: piece.dataset.move, label: labelOf(piece) }));
  // taps.js prevents this event's default when it is going to stop the click as a double tap.
  on("mousedown", "#pad [data-move][data-when]:not([data-when=take-back])", (place, event) => {
    if (event.defaultPrevented && !event.button && beganOnAPlace) offerToRepeat(place, event);
  });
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
    const state = load();
    save({ ...state, refusals: state.refusals.filter(({ again }) => !again) });
    for (const { label, again } of state.refusals) if (again) tap({ ...again, label });
  });
  on("click", "[data-pad-dismiss]", () => {
    save({ ...load(), refusals: [] });
    showLocalState();
  });
  on("keydown", "#pad [role=button]", (piece, event) => {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) piece.click();
  });
}
