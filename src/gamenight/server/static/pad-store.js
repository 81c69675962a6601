// What this browser keeps of a score pad. All of its tabs share it.
//   now       the pad: `kept`, `library` and `packs`, which only the server understands
//   undo      steps, each with the `pad` that it goes back to; and `redo` likewise
//   landed    the ids of the latest taps, so that none lands twice
//   refusals  why taps were not done, until somebody dismisses them; some can be sent `again`
import { notify, tell } from "./page.js";

const SHELF = `score pad ${location.pathname}`;
const FIRST_SHELF = `pad:${location.pathname}`; // where version 0.1.0 kept it
const [STEPS_KEPT, IDS_KEPT] = [100, 500];
const NOT_STORED = "Not saved: this browser's storage is full. The latest changes are only in this tab, so keep it open until the game is scored.";
let unstored; // what did not fit, and the stored text that it follows on from

const startingWith = (pad) => ({ now: { kept: "", library: "", packs: "", ...pad }, undo: [], redo: [], landed: [], refusals: [] });

// The server will say that it cannot be read, and the text stays until it is replaced on purpose.
const damaged = (text) => startingWith({ kept: "damaged", damaged: text });

// The packs are much larger than the rest and seldom change, so each text is stored once.
function pack(book) {
  const packs = [...new Set([book.now, ...[...book.undo, ...book.redo].map((step) => step.pad)].map((pad) => pad.packs))];
  return JSON.stringify([packs, JSON.stringify(book, (key, value) => (key === "packs" ? packs.indexOf(value) : value))]);
}

function unpack(text) {
  try {
    const [packs, rest] = JSON.parse(text);
    const book = JSON.parse(rest, (key, value) => (key === "packs" ? packs[value] : value));
    return book.now.packs === undefined || ![book.undo, book.redo, book.landed, book.refusals].every(Array.isArray) ? damaged(text) : book;
  } catch {
    return damaged(text);
  }
}

export function load() {
  if (unstored) return structuredClone(unstored.book);
  const [text, first] = [SHELF, FIRST_SHELF].map((key) => localStorage.getItem(key));
  if (text || !first) return text ? unpack(text) : startingWith({});
  const { kept, library = "" } = Object.fromEntries(new URLSearchParams(first));
  return kept ? startingWith({ kept, library }) : damaged(first);
}

export function save(book) {
  book = { ...book, undo: book.undo.slice(-STEPS_KEPT), landed: book.landed.slice(-IDS_KEPT) };
  const [stored, wasStored] = [localStorage.getItem(SHELF), !unstored];
  unstored = { book, follows: wasStored ? stored : unstored.follows };
  try {
    // Another tab may have stored a change of its own meanwhile, which this one would erase.
    if (unstored.follows === stored) {
      localStorage.setItem(SHELF, pack(book));
      unstored = null;
    }
  } catch {} // the store is full
  tell("pad-unstored", unstored ? NOT_STORED : "");
  if (unstored && wasStored) notify(NOT_STORED); // the top of the page may be out of sight
}

export const onChangeElsewhere = (act) => addEventListener("storage", ({ key }) => [SHELF, null].includes(key) && act());

document.addEventListener("awake", () => unstored && save(unstored.book));
addEventListener("beforeunload", (event) => unstored && event.preventDefault());
