// Stores a score pad in this browser, where all of its tabs share it. What is stored has these parts:
//   now       the pad: `kept`, `library` and `packs`, which only the server understands
//   undo      steps, each with the `pad` that it goes back to; and `redo` likewise
//   landed    the ids of the latest taps, so that none lands twice
//   refusals  why taps were not done, until somebody dismisses them; some can be sent `again`
import { notify, showStatus } from "./messages.js";

const KEY = `score pad ${location.pathname}`;
const OLD_KEY = `pad:${location.pathname}`; // where version 0.1.0 kept it
const STEPS_KEPT = 100;
const IDS_KEPT = 500;
const NOT_STORED = "Not saved: this browser's storage is full. The latest changes are only in this tab, so keep it open until the game is scored.";
let unstored; // what did not fit, and the stored text that it follows on from

const startingWith = (pad) => ({ now: { kept: "", library: "", packs: "", ...pad }, undo: [], redo: [], landed: [], refusals: [] });

// Stand in for text that cannot be read. The server says so, and the text stays until the user replaces it.
const damaged = (text) => startingWith({ kept: "damaged", damaged: text });

// Turn it all into text. The packs are much larger than the rest and seldom change, so each text is stored once.
function serialise(state) {
  const packs = [...new Set([state.now, ...[...state.undo, ...state.redo].map((step) => step.pad)].map((pad) => pad.packs))];
  return JSON.stringify([packs, JSON.stringify(state, (key, value) => (key === "packs" ? packs.indexOf(value) : value))]);
}

function deserialise(text) {
  try {
    const [packs, rest] = JSON.parse(text);
    const state = JSON.parse(rest, (key, value) => (key === "packs" ? packs[value] : value));
    return state.now.packs === undefined || ![state.undo, state.redo, state.landed, state.refusals].every(Array.isArray) ? damaged(text) : state;
  } catch {
    return damaged(text);
  }
}

export function load() {
  if (unstored) return structuredClone(unstored.state);
  const [text, oldText] = [KEY, OLD_KEY].map((key) => localStorage.getItem(key));
  if (text) return deserialise(text);
  if (!oldText) return startingWith({});
  const { kept, library = "" } = Object.fromEntries(new URLSearchParams(oldText));
  return kept ? startingWith({ kept, library }) : damaged(oldText);
}

export function save(state) {
  state = { ...state, undo: state.undo.slice(-STEPS_KEPT), landed: state.landed.slice(-IDS_KEPT) };
  const [storedText, wasStored] = [localStorage.getItem(KEY), !unstored];
  unstored = { state, follows: wasStored ? storedText : unstored.follows };
  try {
    // Another tab may have stored a change of its own meanwhile, which this one would erase.
    if (unstored.follows === storedText) {
      localStorage.setItem(KEY, serialise(state));
      unstored = null;
    }
  } catch {} // the store is full
  showStatus("pad-unstored", unstored ? NOT_STORED : "");
  if (unstored && wasStored) notify(NOT_STORED); // the top of the page may be out of sight
}

export const onChangeElsewhere = (handler) => addEventListener("storage", ({ key }) => {
  if (key === KEY || key === null) handler();
});

document.addEventListener("awake", () => {
  if (unstored) save(unstored.state);
});
addEventListener("beforeunload", (event) => {
  if (unstored) event.preventDefault();
});
