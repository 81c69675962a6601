// Takes the name of a new part in the editor while the server is still making that part.
// The form still shows the old part, so it is locked, and typing goes into a box of its own.
import { on, one } from "./dom.js";
import { unsent } from "./outbox.js";

const storageKey = ({ id }) => `name for ${id}`; // so that the name survives a reload, as the change does

export const pendingNewPart = (tab) => unsent("edit").find(({ adds, fields }) => adds && fields.tab === tab);

function storeName(change, name) {
  change.name = name;
  try {
    localStorage.setItem(storageKey(change), name);
  } catch {} // the browser's store is full, so only this page has it
}

// Return the name that was typed for this change, and forget it.
export function takeName(change) {
  const name = change.name ?? localStorage.getItem(storageKey(change));
  localStorage.removeItem(storageKey(change));
  return name;
}

export function showNaming(change) {
  const [box, input] = [one("#e-naming"), one("#e-naming input")];
  one("#e-form").disabled = Boolean(change);
  box.hidden = !change;
  if (!change) {
    input.value = "";
    return;
  }
  one("span", box).textContent = change.adds;
  one("label", box).hidden = !change.nameKey;
  input.oninput = () => storeName(change, input.value);
}

export const startNaming = () => one("#e-naming input").focus();

// A click on the locked form, or on the box's own words, would take the focus from its field.
on("mousedown", "#e-part:has(#e-form:disabled), #e-naming", (_, event) => {
  if (one("#e-naming:not([hidden])") && event.target !== one("#e-naming input")) event.preventDefault();
});
