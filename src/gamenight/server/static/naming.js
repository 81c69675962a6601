// Until a new part comes, the form is still the old part's. So it is locked, and what is typed
// meanwhile goes into a box of its own, to be the new part's name.
import { unsent } from "./outbox.js";
import { on, one } from "./page.js";

const shelfFor = ({ id }) => `name for ${id}`; // it outlasts a reload, as the change does

export const partOnItsWay = (tab) => unsent("edit").find(({ adds, fields }) => adds && fields.tab === tab);

function keepTheName(change, name) {
  change.name = name;
  try {
    localStorage.setItem(shelfFor(change), name);
  } catch {} // the browser's store is full, so only this page has it
}

export function takeTheName(change) {
  const name = change.name ?? localStorage.getItem(shelfFor(change));
  localStorage.removeItem(shelfFor(change));
  return name;
}

export function showNaming(change) {
  const [box, input] = [one("#e-naming"), one("#e-naming input")];
  one("#e-form").disabled = Boolean(change);
  box.hidden = !change;
  if (!change) return (input.value = "");
  one("span", box).textContent = change.adds;
  one("label", box).hidden = !change.nameKey;
  input.oninput = () => keepTheName(change, input.value);
}

export const startNaming = () => one("#e-naming input").focus();

// A click on the locked form, or on the box's own words, would take the keys from its field.
on("mousedown", "#e-part:has(#e-form:disabled), #e-naming", (_, event) => {
  if (one("#e-naming:not([hidden])") && event.target !== one("#e-naming input")) event.preventDefault();
});
