// The pack editor. Edits go to the server one at a time, and each reply is the editor drawn afresh.
import { all, notify, on, one, parse, showValues } from "./page.js";
import { morph } from "./swap.js";

const FIELDS = "#e-form :is(input, select, textarea)";
const RETRY_MS = 2000;
const waiting = [];
let sending, isStale;

const editor = () => one("#editor");
const say = (words) => (one("#e-saved").textContent = words);
const isUnsaved = (field) => [sending, ...waiting].some((edit) => edit?.field === field);

function queue(edit) {
  if (edit.field && waiting.at(-1)?.field === edit.field) waiting.pop();
  waiting.push(edit);
  if (!sending) sendAll();
}

async function sendAll() {
  while ((sending = waiting.shift())) {
    say("Saving");
    const reply = await send(sending).catch(() => null);
    if (reply?.ok) show(reply.text, sending);
    else if (reply) refused(reply);
    else if (sending.field) await tryAgainSoon(sending);
    else notify("The server did not answer. Reload the page to see what it has saved.");
    if (!sending.field) one("#e-form").inert = false;
    if (reply?.ok && !sending.field) refocus(sending);
  }
  document.dispatchEvent(new Event("saved"));
}

async function send({ verb, place, value = "" }) {
  const { pack, at, seen, seenWhole } = editor().dataset;
  const [route, fields] = verb === "undo" ? ["undo", { at, seen: seenWhole }] : ["edits", { at, seen, verb, place, value }];
  const reply = await fetch(`${pack}/${route}`, { method: "POST", body: new URLSearchParams(fields), signal: AbortSignal.timeout(20000) });
  const text = await reply.text();
  return { ok: reply.ok, status: reply.status, text, reason: reply.ok ? "" : JSON.parse(text).detail };
}

async function tryAgainSoon(edit) {
  say("Not saved yet: the server is away");
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  waiting.unshift(edit);
}

// What was typed stays in its field, to be copied.
function refused({ status, reason }) {
  say("Not saved");
  if (status !== 409) return notify(reason);
  isStale = true;
  one("#e-conflict span").textContent = reason;
  one("#e-conflict").hidden = false;
}

function show(markup, edit) {
  const [old, fresh] = [editor(), parse(markup).firstElementChild];
  const isAnotherPart = old.dataset.at !== fresh.dataset.at;
  if (edit.field && one("#board[data-is-hidden]", fresh)) one("#board", fresh).append(...one("#board").cloneNode(true).childNodes);
  one("#e-form", fresh).inert = one("#e-form").inert;
  edit.fieldsBefore = new Set(all(FIELDS).map(({ id }) => id));
  morph(old, fresh);
  showValues(all(FIELDS).filter((field) => !edit.field || !(isUnsaved(field) || field === document.activeElement)));
  document.title = old.dataset.title;
  history.replaceState(null, "", `?at=${old.dataset.at}`);
  isStale = false;
  edit.opensAPart = isAnotherPart || !edit.group;
  if (isAnotherPart) showWhereWeAre();
}

// To what was added, or else to where the button was.
function refocus({ verb, button, group, opensAPart, fieldsBefore }) {
  const added = all(FIELDS).find(({ id }) => opensAPart || !fieldsBefore.has(id));
  const near = button.isConnected && !button.disabled ? button : one(`[id="${group}"] :is(input, select, button)`);
  const next = (["add", "copy"].includes(verb) && added) || near || one("#e-undo");
  next.focus();
  if (next === added) next.select?.();
}

function showWhereWeAre() {
  one("#e-all").open = matchMedia("(min-width: 62rem)").matches;
  const [parts, current] = [one("#e-parts"), one("#e-parts [aria-current]")];
  parts.scrollTop = current.offsetTop - parts.clientHeight / 2;
}

const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);
const save = (field) => queue({ verb: "set", place: field.dataset.place, value: valueOf(field), field });
const wasChangedBeforeThisScriptCame = (field) => valueOf(field) !== (field.matches("textarea") ? field.defaultValue : field.dataset.value);

if (editor()) {
  showWhereWeAre();
  if (location.search && document.activeElement === document.body) one("#e-title").focus({ preventScroll: true });
  all(FIELDS).filter(wasChangedBeforeThisScriptCame).forEach(save);
  on("input", FIELDS, save);
  // The places in the form are about to shift, so nothing more is taken until it is drawn again.
  on("click", "[data-edit]", (button) => {
    if (one("#e-form").inert) return;
    one("#e-form").inert = true;
    queue({ verb: button.dataset.edit, place: button.dataset.place, group: button.dataset.for, button });
  });
  // Whatever leaves the page, or uses the pack, waits for the last edit.
  document.addEventListener("click", (event) => {
    const way = event.target.closest("a[href], form button, [data-open]");
    if (!way || !sending) return;
    event.preventDefault();
    event.stopPropagation();
    document.addEventListener("saved", () => isStale || way.click(), { once: true });
  }, true);
  addEventListener("beforeunload", (event) => sending && event.preventDefault());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
