// Shows text that was typed in the editor and is not saved. It stays in its field, marked, until the
// server accepts it or the user discards it. If its field has gone, it is listed above the form.
import { all, one } from "./dom.js";
import { status, unsent } from "./outbox.js";
import { morph } from "./swap.js";

export const FIELDS = "#e-form [data-value]";
export const fieldFor = (target) => document.getElementById(`field-${target}`)?.closest(FIELDS);
export const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);
export const unsentIn = (target) => unsent("edit").filter(({ fields }) => fields.verb === "set" && fields.target === target);

export function wordsFor(field, value) {
  if (field.type === "checkbox") return value === "true" ? "Yes" : "No";
  return [...(field.options ?? [])].find((option) => option.value === value)?.text ?? value;
}

// A refused change is kept for its own tab, and for any that is opened later, in case that one has gone.
const KEY_PREFIX = `refused ${location.pathname} `;
const tabId = (sessionStorage.typist ??= String(Math.random()));
const storedKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
const inherited = new Set(storedKeys());
const unstored = new Map(); // the browser's store is full, so only this page has these
const keyFor = (target) => `${KEY_PREFIX}${tabId} ${target}`;

export function refusals() {
  const keys = storedKeys().filter((key) => inherited.has(key) || key.startsWith(keyFor("")));
  return new Map([...keys.sort().map((key) => [key, JSON.parse(localStorage[key])]), ...unstored]);
}

export const refusalIn = (target) => refusals().get(keyFor(target));

export function keepRefused(change, reason) {
  const [key, refusal] = [keyFor(change.fields.target), { ...change, reason }];
  try {
    localStorage.setItem(key, JSON.stringify(refusal));
  } catch {
    unstored.set(key, refusal);
  }
}

export function discard(key) {
  localStorage.removeItem(key);
  unstored.delete(key);
}

export const forgetRefused = (target) => discard(keyFor(target));

// The server keeps 07 as 7, and no blank text. Neither may be rewritten under the cursor.
function meansTheSame(field, text) {
  const [shown, saved] = [field.value.trim(), text.trim()];
  return shown === saved || (Boolean(field.closest(".e-number") && shown && saved) && Number(shown) === Number(saved));
}

function showIn(field, value, words) {
  if (field.type === "checkbox") {
    field.checked = value === "true";
    return;
  }
  if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(words, value));
  if (field.value !== value && !(field === document.activeElement && meansTheSame(field, value))) field.value = value;
}

// Build the note that says why a text was refused. With no `field`, it is for the list above the form.
function noteOf(key, { fields, reason, where, words, at }, field) {
  const note = one("#e-refusal").content.firstElementChild.cloneNode(true);
  const said = { reason, where, words, saved: field ? wordsFor(field, field.dataset.value) : "" };
  for (const each of all(field ? "[data-elsewhere]" : "[data-in-its-field]", note)) each.remove();
  for (const each of all("[data-says]", note)) each.textContent = said[each.dataset.says];
  const canBeFound = key === keyFor(fields.target) && at !== one("#editor").dataset.at;
  if (canBeFound && document.getElementById(`e-part-${at}`)) one("a", note)?.setAttribute("href", `?at=${at}`);
  else one("a", note)?.remove();
  Object.assign(note.dataset, { key, target: fields.target });
  return note;
}

function fill(place, contents) {
  const fresh = place.cloneNode();
  fresh.append(...contents);
  morph(place, fresh);
}

// Show in each field the latest text typed there, or else the saved one. Return whether any was refused.
export function showTyping() {
  const elsewhere = refusals();
  const isAnyRefused = elsewhere.size > 0;
  for (const field of all(FIELDS)) {
    const { target, value } = field.dataset;
    const [waiting, refusal] = [unsentIn(target).at(-1), elsewhere.get(keyFor(target))];
    const typed = waiting ?? refusal;
    elsewhere.delete(keyFor(target));
    showIn(field, typed ? typed.fields.value : value, typed?.words);
    field.toggleAttribute("data-unsent", Boolean(waiting));
    field.toggleAttribute("data-is-refused", Boolean(refusal));
    const mark = [];
    if (refusal) mark.push(noteOf(keyFor(target), refusal, field));
    else if (waiting && status() === "held up") mark.push("Not saved yet");
    fill(document.getElementById(`${field.id}--unsaved`), mark);
  }
  fill(one("#e-elsewhere"), [...elsewhere].map(([key, refusal]) => {
    const item = Object.assign(document.createElement("li"), { id: key });
    item.append(noteOf(key, refusal));
    return item;
  }));
  return isAnyRefused;
}

addEventListener("beforeunload", (event) => {
  if (unstored.size) event.preventDefault();
});
