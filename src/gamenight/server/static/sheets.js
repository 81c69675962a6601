// Sends a spreadsheet, or pasted rows, to be previewed. The preview's own form confirms it.
import { all, on, one } from "./dom.js";
import { notify } from "./messages.js";
import { showPanel } from "./panels.js";
import { read } from "./requests.js";

const READING_MS = 20000;
const FILE_FIELD = "#import-sheet [type=file]";
const CHOSEN = "chosen sheet";
let latest;

async function preview(form, name, value, file) {
  const body = new FormData();
  body.set("part", form.elements.part.value);
  body.set(name, value, ...(file ? [file] : []));
  latest = body;
  form.ariaBusy = true;
  const reply = await read(form.getAttribute("action"), { body, near: form, extraMs: READING_MS, isWanted: () => latest === body });
  if (latest === body) form.ariaBusy = null;
  if (reply) showPanel(reply.text);
}

// The file is read at once and the field is emptied, so that it can be mended and chosen again.
async function previewTheFile(field) {
  const [file] = field.files;
  if (!file) return;
  const { form, dataset } = field;
  const isTooLarge = file.size > Number(dataset.mostBytes);
  const content = isTooLarge ? null : await file.arrayBuffer().catch(() => null);
  field.value = "";
  if (content) preview(form, "sheet", new Blob([content]), file.name);
  else notify(`“${file.name}” ${isTooLarge ? `is over the limit of ${dataset.mostBytes / 2 ** 20} MB` : "could not be read"}.`, form);
}

on("change", FILE_FIELD, previewTheFile);
all(FILE_FIELD).forEach(previewTheFile); // it may have been chosen before this script had loaded

on("submit", "#import-sheet", (form, event) => {
  event.preventDefault();
  preview(form, "rows", form.elements.rows.value);
});

// A sheet that is given to the library's Import is kept, until its owner has said which pack it is for.
on("change", "[data-may-be-a-sheet]", ({ files: [file], dataset }) => {
  sessionStorage.removeItem(CHOSEN);
  if (!dataset.mayBeASheet.split(",").some((suffix) => file?.name.toLowerCase().endsWith(suffix))) return;
  const reader = new FileReader();
  reader.onload = () => {
    try {
      sessionStorage.setItem(CHOSEN, JSON.stringify({ name: file.name, base64: reader.result.split(",").at(-1) }));
    } catch {} // it is too large to keep, so it must be chosen again
  };
  reader.readAsDataURL(file);
});

const chosen = new URLSearchParams(location.search).has("chosen") && one("#import-sheet") && JSON.parse(sessionStorage.getItem(CHOSEN));
if (chosen) {
  sessionStorage.removeItem(CHOSEN);
  preview(one("#import-sheet"), "sheet", new Blob([Uint8Array.from(atob(chosen.base64), (each) => each.charCodeAt(0))]), chosen.name);
}
