// Posts forms without leaving the page, so that a refusal loses nothing that was typed.
import { on, one } from "./dom.js";
import { notify } from "./messages.js";
import { handle, send, unsent } from "./outbox.js";
import { dialog, refresh, showPanel } from "./panels.js";
import { refreshThePage } from "./refresh.js";
import { reasonOf, request } from "./requests.js";

const DOWNLOAD_MS = 300000;
const forms = new Map(); // by the id of the change that each has sent
let lastRefused;
let leavingFor; // the page that is being loaded

const isAnswered = (form) => !unsent("form").some(({ id }) => forms.get(id) === form);

// Note that the server has answered a change, and return the form that sent it.
function answered({ id }) {
  const form = forms.get(id);
  forms.delete(id);
  if (form && isAnswered(form)) form.removeAttribute("data-unsent");
  return form;
}

handle("form", {
  accepted(change, reply) {
    const form = answered(change);
    if (form && form === lastRefused) notify("", form); // another's refusal still stands
    if (reply.redirected) location.assign((leavingFor = reply.url));
    else if (reply.status === 200) showPanel(reply.text);
    else if (dialog.open) refresh();
    else if (!one("#table")) refreshThePage();
  },
  refused: (change, { reason }) => notify(reason, (lastRefused = answered(change))),
});

on("submit", "form[method=post]", (form, event) => {
  event.preventDefault();
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const entered = new FormData(form);
  const fields = one("[type=file]", form) ? entered : [...entered];
  if (form.dataset.downloads) return download(form, url, new URLSearchParams(entered), event.submitter);
  const leaves = form.hasAttribute("data-leaves");
  if (!leaves && !isAnswered(form) && !form.hasAttribute("data-sends-on-change")) return;
  if (form.dataset.ask && !confirm(form.dataset.ask)) return;
  if (leaves) return postAndLeave(form, url, fields);
  // A link is shown only once, so it is no use to a later page.
  post(form, { url, fields, isFleeting: form.hasAttribute("data-shows-a-link") });
  if (form.hasAttribute("data-decides")) document.dispatchEvent(new Event("decided"));
});

function post(form, change) {
  form.setAttribute("data-unsent", "");
  forms.set(send({ kind: "form", ...change }).id, form);
}

// Post a form that leads to another page. Only one such form is ever sent from a page: if the first
// has failed so far, a second takes its place and its id.
function postAndLeave(form, url, fields) {
  if (leavingFor) return location.assign(leavingFor);
  const first = unsent("form").find((change) => change.leaves);
  if (!first) return post(form, { url, fields, leaves: true, isFleeting: true });
  if (!first.hasFailed) return notify("Your first choice is already on its way, so this one was not sent.", form);
  answered(first);
  Object.assign(first, { url, fields });
  forms.set(first.id, form);
  form.setAttribute("data-unsent", "");
}

addEventListener("pageshow", () => (leavingFor = null));

// Download the file that a form makes. That changes nothing and may take minutes, so it is not retried.
async function download(form, url, body, button) {
  if (button.ariaBusy) return;
  button.ariaBusy = true;
  const reply = await request(url, { method: "POST", body }, 0, DOWNLOAD_MS);
  button.ariaBusy = null;
  notify(reply?.ok ? reply.warnings : reasonOf(reply), form);
  if (!reply?.ok) return;
  const href = URL.createObjectURL(reply.blob);
  Object.assign(document.createElement("a"), { href, download: button.dataset.downloads ?? form.dataset.downloads }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_MS, href);
}

on("change", "[data-sends-on-change]", (form) => form.requestSubmit());

// This uses execCommand, since navigator.clipboard is missing over plain HTTP.
on("click", "[data-copy]", (button) => {
  one("input", button.parentElement).select();
  button.lastChild.textContent = document.execCommand("copy") ? " Copied" : " Copy what is selected";
});
