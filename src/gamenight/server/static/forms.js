// Forms are posted without leaving the page, so that a refusal loses nothing that was typed.
import { all, ask, on, one, parse } from "./page.js";
import { morph } from "./swap.js";

const DOWNLOAD_MS = 300000;
const dialog = one("#dialog");
const sending = new Set();
let opened;

// A hint tells a seat's secrets, so it must go when the table is covered or moves on.
function isForAnotherTurn(content) {
  const turn = one("[data-for-turn]", content)?.dataset.forTurn;
  const { seat, decision } = one("#table")?.dataset ?? {};
  return turn && turn !== `${seat},${decision}`;
}

document.addEventListener("swapped", () => {
  if (!isForAnotherTurn(dialog)) return;
  dialog.close();
  one("#dialog-body").replaceChildren();
});

async function fill(reply) {
  const body = one("#dialog-body");
  const fresh = body.cloneNode();
  fresh.append(parse(await reply.text()));
  if (isForAnotherTurn(fresh)) return;
  if (!dialog.open) body.replaceChildren();
  morph(body, fresh);
  one(".fault[role]", dialog).textContent = "";
  if (!dialog.open) dialog.showModal();
}

async function open(address) {
  const reply = await ask((opened = address));
  if (reply) await fill(reply);
}

on("click", "[data-open]", async (button) => {
  if (button.ariaBusy) return;
  button.ariaBusy = true;
  await open(button.dataset.open).finally(() => (button.ariaBusy = null));
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());

on("submit", "form[method=post]", async (form, event) => {
  event.preventDefault();
  if (sending.has(form) || (form.dataset.ask && !confirm(form.dataset.ask))) return;
  const fields = new FormData(form);
  const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const makesAFile = form.dataset.downloads;
  sending.add(form);
  if (makesAFile) event.submitter.ariaBusy = true;
  try {
    const body = one("[type=file]", form) ? fields : new URLSearchParams(fields);
    const reply = await ask(address, body, form, makesAFile && DOWNLOAD_MS);
    if (reply?.redirected) location.assign(reply.url);
    else if (reply && makesAFile) await download(reply, makesAFile);
    else if (reply?.status === 200) await fill(reply);
    else if (reply && form.hasAttribute("data-closes")) dialog.close();
    else if (reply && dialog.open) await open(opened);
    else if (reply && !one("#table")) location.reload();
  } finally {
    sending.delete(form);
    if (makesAFile) event.submitter.ariaBusy = null;
  }
});

async function download(reply, name) {
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_MS, href);
}

// Somebody may sit down while the seats are on show.
const seated = () => all("#players :is(.who, small)").map((each) => each.textContent).join();
let lastSeated = seated();
document.addEventListener("swapped", () => {
  if (lastSeated !== seated() && one("dialog[open] .seat-list") && !sending.size) open(opened);
  lastSeated = seated();
});

on("change", "[data-sends-on-change]", (form) => form.requestSubmit());

on("change", "form [data-changes-settings]", async ({ form }) => {
  all(".seat-row", form).forEach((row, seat) => (row.hidden = seat >= Number(form.elements.players.value)));
  const reply = await ask(`${form.getAttribute("action")}/settings`, new FormData(form), form);
  if (reply) morph(one("#settings"), parse(await reply.text()).firstElementChild);
});

// The newer clipboard is not there over plain HTTP.
on("click", "[data-copy]", (button) => {
  one("input", button.parentElement).select();
  button.lastChild.textContent = document.execCommand("copy") ? " Copied" : " Copy what is selected";
});

on("formdata", "form", (form, { formData }) => one("#code", form) && formData.set("code", location.hash.slice(1)));
