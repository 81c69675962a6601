// Forms are posted without leaving the page, so that a refusal loses nothing that was typed.
import { refreshThePage } from "./awaiting.js";
import { handle, send, unsent } from "./outbox.js";
import { all, notify, on, one, parse, read, reasonOf, request } from "./page.js";
import { dialog, refresh, showPanel } from "./panels.js";
import { morph } from "./swap.js";

const DOWNLOAD_MS = 300000;
const forms = new Map(); // by the id of the change that each has sent
let leaving; // the form that is taking us to another page, and where

const isAnswered = (form) => !unsent("form").some(({ id }) => forms.get(id) === form);

function answered({ id }) {
  const form = forms.get(id);
  forms.delete(id);
  if (form && isAnswered(form)) form.removeAttribute("data-unsent");
  return form;
}

handle("form", {
  async accepted(change, reply) {
    const form = answered(change);
    if (!form) return; // it was sent before a reload
    notify("", form);
    if (reply.redirected) location.assign((leaving = { form, url: reply.url }).url);
    else if (reply.status === 200) showPanel(reply.text);
    else if (dialog.open) refresh();
    else if (!one("#table")) refreshThePage();
  },
  refused: (change, { reason }) => notify(reason, answered(change)),
});

on("submit", "form[method=post]", (form, event) => {
  event.preventDefault();
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const fields = new FormData(form);
  if (form.dataset.downloads) return download(form, url, new URLSearchParams(fields), event.submitter);
  if (leaving?.form === form) return location.assign(leaving.url);
  const takesTheLatest = form.hasAttribute("data-sends-on-change") || form.hasAttribute("data-takes-the-latest");
  if ((!isAnswered(form) && !takesTheLatest) || (form.dataset.ask && !confirm(form.dataset.ask))) return;
  const hasAFile = Boolean(one("[type=file]", form));
  // What leads to another page, or shows a link once, is no use after a reload.
  const isFleeting = !one("#table") || form.matches("[data-leaves], [data-shows-a-link]");
  form.setAttribute("data-unsent", "");
  const change = send({ kind: "form", url, fields: hasAFile ? fields : [...fields], isFleeting });
  forms.set(change.id, form);
  if (form.hasAttribute("data-closes")) dialog.close();
  if (form.hasAttribute("data-decides")) document.dispatchEvent(new Event("decided"));
});

addEventListener("pageshow", () => (leaving = null));

// Making a file changes nothing, and may take minutes, so it is not asked for a second time.
async function download(form, url, body, button) {
  if (button.ariaBusy) return;
  button.ariaBusy = true;
  const reply = await request(url, { method: "POST", body }, 0, DOWNLOAD_MS);
  button.ariaBusy = null;
  notify(reasonOf(reply), form);
  if (!reply?.ok) return;
  const href = URL.createObjectURL(reply.blob);
  Object.assign(document.createElement("a"), { href, download: form.dataset.downloads }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_MS, href);
}

on("change", "[data-sends-on-change]", (form) => form.requestSubmit());

// The options that a pack or a number of players does not have are remembered, for changing back.
const chosenOptions = new Map();
let latestSettings;
on("change", "#settings select", ({ name, value }) => chosenOptions.set(name, value));
on("change", "form [data-changes-settings]", async ({ form }) => {
  all(".seat-row", form).forEach((row, seat) => (row.hidden = seat >= Number(form.elements.players.value)));
  const body = (latestSettings = new FormData(form));
  const reply = await read(`${form.getAttribute("action")}/settings`, { body, near: form, isWanted: () => body === latestSettings });
  if (!reply) return;
  morph(one("#settings"), parse(reply.text).firstElementChild);
  for (const menu of all("#settings select")) {
    menu.selectedIndex = Math.max(0, [...menu.options].findIndex(({ value }) => value === chosenOptions.get(menu.name)));
  }
});

// The newer clipboard is not there over plain HTTP.
on("click", "[data-copy]", (button) => {
  one("input", button.parentElement).select();
  button.lastChild.textContent = document.execCommand("copy") ? " Copied" : " Copy what is selected";
});
