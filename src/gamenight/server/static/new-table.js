// The form for a new table. It restores what was chosen after Back, after a reload, and when an option
// that another choice had hidden comes back.
import { all, on, one, parse } from "./dom.js";
import { read } from "./requests.js";
import { morph } from "./swap.js";

const form = one("#new-table");
const chosen = history.state?.chosen ?? {};
const unzipped = new WeakMap(); // for a chosen .zip, its pack without the pictures
let latest;

const fields = (within) => all("select, input:not([type=file])", within);
const keyOf = (field) => `${field.name} ${all(`[name="${field.name}"]`, form).indexOf(field)}`;

function restoreChoice(field) {
  const value = chosen[keyOf(field)];
  const isOnOffer = value !== undefined && (!field.options || [...field.options].some((option) => option.value === value));
  if (isOnOffer) field.value = value;
}

// The options depend on the pack and on the number of players.
async function fetchTheOptions() {
  all(".seat-row", form).forEach((row, seat) => (row.hidden = seat >= Number(form.elements.players.value)));
  const [file] = form.elements.pack.files;
  const body = (latest = new FormData(form));
  if (unzipped.has(file)) body.set("pack", unzipped.get(file));
  const reply = await read(`${form.getAttribute("action")}/settings`, { body, near: form, isWanted: () => body === latest });
  if (!reply) return;
  const settings = parse(reply.text).firstElementChild;
  if (settings.dataset.unzipped) unzipped.set(file, new File([settings.dataset.unzipped], "pack.toml"));
  morph(one("#settings"), settings);
  for (const menu of fields(one("#settings"))) {
    menu.selectedIndex = 0;
    restoreChoice(menu);
  }
}

if (form) {
  fields(form).forEach(restoreChoice);
  if (Object.keys(chosen).length) fetchTheOptions();
  // A room's form starts with the options of last time, which must outlast a change of players.
  for (const option of all("#settings [selected]")) chosen[keyOf(option.parentElement)] ??= option.value;
  on("input", "#new-table :is(select, input:not([type=file]))", (field) => {
    chosen[keyOf(field)] = field.value;
    history.replaceState({ chosen }, "");
  });
  on("change", "[data-changes-settings]", fetchTheOptions);
}
