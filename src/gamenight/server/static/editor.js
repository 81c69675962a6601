// The pack editor. Each edit goes through the outbox, and its reply is the editor drawn afresh.
import { all, isShown, on, one, parse } from "./dom.js";
import { showMore } from "./editor-more.js";
import { pendingNewPart, showNaming, startNaming, takeName } from "./editor-new-part.js";
import { endTheRun, runFor } from "./editor-undo-runs.js";
import { discard, fieldFor, FIELDS, forgetRefused, keepRefused, refusalIn, showTyping, unsentIn, valueOf, wordsFor } from "./editor-unsaved.js";
import { notify, showStatus } from "./messages.js";
import { handle, send, status, unsent } from "./outbox.js";
import { read, withAFile } from "./requests.js";
import { morph } from "./swap.js";

const STATUS = { saved: "Saved", sending: "Saving", "held up": "Not saved yet" };
const tab = String(Math.random());
const otherTabs = new BroadcastChannel("packs");
const editor = () => one("#editor");
let isStale; // the pack may have changed since the editor was drawn
let refreshing; // stands for the refresh that is under way
let hasLostThePack; // the server refused the last refresh
let next; // the link or button that waits until the edits are saved

// Sending

// `more` may have a `file` to go with the fields, and `answered(reason)`, which then reports any refusal.
export function edit(fields, more, replaces) {
  const { pack, revision } = editor().dataset;
  if (!fields.run) endTheRun();
  send({ kind: "edit", url: `${pack}/edits`, fields: { ...fields, tab, seen: revision }, ...more }, replaces);
}

// Save a field. The server accepts this only if the pack still holds what the field `was`, so
// another tab's text is never overwritten unseen.
function save(field, was, value = valueOf(field)) {
  const { target } = field.dataset;
  const last = unsentIn(target).at(-1);
  was ??= last?.fields.value ?? refusalIn(target)?.fields.was ?? field.dataset.value;
  const run = field.matches("select, [type=checkbox]") ? "" : runFor(target, was, value);
  // A run is one step of Undo, so only its latest text need be sent.
  const isReplaced = Boolean(run) && last?.fields.run === run && last === unsent().at(-1) && !last.wasTried;
  if (isReplaced) was = last.fields.was;
  const page = field.closest("#editor");
  const where = `${one("#e-title", page).textContent}: ${one("label", field.closest(".e-field")).textContent}`;
  edit({ verb: "set", target, value, was, run }, { where, words: wordsFor(field, value), at: page.dataset.at }, () => isReplaced);
}

// Send a button's edit. Undo and Redo may be pressed again at once, but other buttons wait for the reply.
function press(button) {
  const { edit: verb, target = "", shares, for: group, adds, nameKey } = button.dataset;
  if (button.hasAttribute("data-unsent") && !["undo", "redo"].includes(verb)) return;
  if (adds && pendingNewPart(tab)) return startNaming();
  const menu = verb === "start" && document.getElementById(`${group}--starting-point`);
  if (menu && !menu.value) return menu.focus();
  if (menu) edit({ verb, target, value: menu.value }, { button: button.id, group });
  else if (verb) edit({ verb, target }, { button: button.id, group, adds, nameKey });
  else send({ kind: "edit", url: `${editor().dataset.pack}/sharing`, fields: { shared: shares }, button: button.id });
  if (verb === "remove") document.dispatchEvent(new Event("decided")); // the focus goes on to Undo
  if (adds) startNaming();
}

// Save the name that was typed for a new part, whether or not its field is on the screen.
function saveName(change, page) {
  const name = takeName(change);
  if (!name || !page) return;
  const field = one(`[data-target="${page.dataset.at}.${change.nameKey}"]`, page);
  if (!field) return;
  field.value = name;
  save(field);
}

const handlers = {
  fieldsOf: ({ fields, file }) => (file ? withAFile(fields, file) : { ...fields, at: editor().dataset.at }),
  accepted(change, { text }) {
    change.answered?.("");
    const { verb, target, tab: sender } = change.fields;
    if (verb === "set") forgetRefused(target);
    otherTabs.postMessage(location.pathname);
    const fresh = one("#editor", parse(text));
    const isAnotherPart = fresh?.dataset.at !== editor().dataset.at;
    // Somebody who has gone on typing, or has come to another part since, stays where they are.
    const isTyping = unsent("edit").some(({ fields }) => fields.verb === "set");
    if (!fresh || (isAnotherPart && (isTyping || sender !== tab))) {
      saveName(change, fresh);
      isStale = true;
      return;
    }
    const fieldsBefore = new Set(all(FIELDS).map(({ id }) => id));
    draw(fresh);
    if (isAnotherPart) revealCurrentPart();
    if (change.button && sender === tab && !isTyping) refocus(change, fieldsBefore);
    saveName(change, editor());
  },
  refused(change, { reason }) {
    const { verb, target, was } = change.fields;
    const [later] = verb === "set" ? unsentIn(target) : [];
    if (later) later.fields.was = was; // it was typed on top of this one
    else if (verb === "set") keepRefused(change, reason);
    takeName(change);
    change.answered?.(reason);
    if (next) notify(`“${next.words}” was not opened, since a change was not saved. ${reason}`);
    else if (verb !== "set" && !change.answered) notify(reason);
    next = null;
    isStale = true;
  },
};

// Drawing

function draw(fresh) {
  const old = editor();
  const wasAt = old.dataset.at;
  const carryOver = (id) => one(id, fresh).replaceChildren(...one(id, old).cloneNode(true).childNodes);
  if (wasAt === fresh.dataset.at) {
    if (one("#board[data-is-hidden]", fresh)) carryOver("#board");
    // A part that another tab has removed stays, since somebody may be typing in it.
    if (one("#e-gone", fresh)) ["#e-form", "#e-title"].forEach(carryOver);
  }
  for (const { id } of all(".e-unsaved:not(:empty), #e-elsewhere", old)) {
    if (one(`#${CSS.escape(id)}`, fresh)) carryOver(`#${CSS.escape(id)}`); // so that their buttons stay under a finger
  }
  const focused = document.activeElement.id;
  morph(old, fresh);
  showMore();
  // A menu is made afresh when its choice takes it into a sentence, or out of one.
  if (document.activeElement === document.body && old.dataset.at === wasAt) document.getElementById(focused)?.focus();
  hasLostThePack = false;
  document.title = old.dataset.title;
  // Safari throws if the address is set too often.
  if ((new URLSearchParams(location.search).get("at") ?? "") !== old.dataset.at) history.replaceState(null, "", `?at=${old.dataset.at}`);
  showWhatIsUnsaved();
}

function showWhatIsUnsaved() {
  if (!one("#e-saved")) return; // it is somebody else's pack
  const pressed = unsent("edit").map(({ button }) => button);
  for (const button of all("[data-edit], [data-shares]")) button.toggleAttribute("data-unsent", pressed.includes(button.id));
  // The server's drawing does not know what there will be to undo and redo.
  const verbs = unsent("edit").map(({ fields }) => fields.verb).filter(Boolean);
  if (verbs.some((verb) => verb !== "undo")) one("#e-undo").disabled = false;
  if (verbs.includes("undo")) one("#e-redo").disabled = false;
  showNaming(pendingNewPart(tab));
  const isRefused = showTyping() || hasLostThePack;
  const now = unsent("edit").length ? status() : "saved";
  showStatus("e-saved", isRefused && now === "saved" ? "Not saved" : STATUS[now]);
  one("#e-saved").toggleAttribute("data-is-trouble", isRefused || now === "held up");
}

// Fetch the editor again. This waits for the tab's own edits, whose replies it could otherwise overtake.
async function refresh() {
  isStale = true;
  if (unsent("edit").length || refreshing || document.hidden) return;
  const own = (refreshing = {});
  isStale = false;
  const reply = await read(`${location.pathname}?at=${encodeURIComponent(editor().dataset.at)}`, { isWanted: () => refreshing === own });
  if (refreshing !== own) return;
  refreshing = null;
  hasLostThePack = !reply;
  if (reply) draw(one("#editor", parse(reply.text)));
  else showWhatIsUnsaved();
  if (isStale) refresh();
}

// Move the focus to the field that a button added, or else to where the button was.
function refocus({ fields, button, group }, fieldsBefore) {
  const added = all(FIELDS).find((field) => !fieldsBefore.has(field.id) && isShown(field));
  const [pressed, around] = [button, group].map((id) => document.getElementById(id));
  const near = pressed && !pressed.disabled ? pressed : around?.querySelector("input, select, button");
  const hasAddedAField = ["add", "copy"].includes(fields.verb) && added;
  const to = hasAddedAField ? added : (near ?? one(".e-history button:enabled"));
  to?.focus();
  if (to === added) to?.select?.();
}

function revealCurrentPart() {
  one("#e-all").open = matchMedia("(min-width: 62rem)").matches;
  const [parts, current] = [one("#e-parts"), one("#e-parts [aria-current]")];
  if (current) parts.scrollTop = current.offsetTop - parts.clientHeight / 2;
}

// Leaving

// Make a link or button that leaves the page, or uses the pack, wait until every edit is saved.
function waitForEdits(event) {
  const control = event.target.closest("a[href], #editor form button, #editor [data-open]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || control?.download;
  if (!control || opensElsewhere || !unsent("edit").length) return;
  event.preventDefault();
  event.stopPropagation();
  const { id, href } = control; // the element may be another by then
  const go = () => (href ? location.assign(href) : (document.getElementById(id) ?? control).click());
  next = { go, words: (one("bdi", control) ?? control).textContent.trim() };
  showWhatIsNext();
}

function showWhatIsNext() {
  showStatus("e-next", next && status() === "held up" ? `“${next.words}” will open once your changes are saved.` : "");
}

function onOutboxChange() {
  if (unsent("edit").length) {
    if (refreshing) [refreshing, isStale] = [null, true];
  } else {
    const go = next?.go;
    next = null;
    go?.();
    if (isStale) refresh();
  }
  showWhatIsUnsaved();
  showWhatIsNext();
}

// Carry out "Save mine" or "Discard mine", for a text that the server has refused.
function resolveRefusal(button) {
  const { key, target } = button.closest("[data-key]").dataset;
  const field = fieldFor(target);
  if (button.dataset.resolve === "keep") save(field, field.dataset.value);
  else discard(key);
  showWhatIsUnsaved();
  (field ?? one("#e-title")).focus();
}

const wasEditedBeforeLoad = (field) => valueOf(field).replace(/[\r\n]/g, "") !== field.dataset.value.replace(/[\r\n]/g, "");

if (editor()) {
  revealCurrentPart();
  if (location.search && document.activeElement === document.body) one("#e-title").focus({ preventScroll: true });
  handle("edit", handlers);
  for (const field of all(FIELDS).filter(wasEditedBeforeLoad)) save(field);
  showWhatIsUnsaved();
  on("input", FIELDS, (field) => save(field));
  on("click", "[data-edit], [data-shares]", press);
  on("click", "[data-switches]", ({ dataset, value }) => save(document.getElementById(dataset.switches), undefined, value));
  on("click", "[data-resolve]", resolveRefusal);
  document.addEventListener("click", waitForEdits, true);
  document.addEventListener("outbox", onOutboxChange);
  document.addEventListener("awake", refresh);
  otherTabs.onmessage = ({ data }) => {
    if (location.pathname.startsWith(data)) refresh();
  };
} else if (location.pathname === "/packs") {
  document.addEventListener("outbox", () => {
    if (status() === "saved") otherTabs.postMessage("/packs");
  });
}
