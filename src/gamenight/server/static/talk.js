// The chat: writing, sending and hearing messages. A room and all its tables have the same one.
import { on, one } from "./dom.js";
import { handle, send, unsent } from "./outbox.js";
import { addLine, replaceLines, showUnsent } from "./talk-lines.js";
import { bringToNotice, noteHistory, openSheet } from "./talk-sheet.js";

const conversation = one("#talk")?.dataset.conversation;
const [field, fault] = [one("#talk-text"), one("#talk [role=alert]")];
const DRAFT = `talk draft ${conversation}`;
const WAS_TYPING = `talk typing ${conversation}`;
let latest = 0; // the number of the last message heard
let isAloneInTheRoom = false;

function setDraft(text) {
  if (field.value !== text) field.value = text;
  sessionStorage[DRAFT] = text;
}

function say(text) {
  fault.textContent = "";
  send({ kind: "message", url: `${conversation}/say`, fields: { text } });
  one("#talk .scrolls").scrollTop = 0; // the list is reversed, so this is its end
}

// A refused message goes back to the field, after whatever is there.
function refused({ fields }, { reason }) {
  setDraft([field.value, fields.text].filter(Boolean).join(" "));
  fault.textContent = reason;
  bringToNotice({ name: "Not sent", text: reason });
}

function hear(message) {
  if (message.number <= latest) return;
  latest = message.number;
  addLine(message);
  bringToNotice(message);
  showWhoMayTalk();
}

// Each new socket is sent all that is kept.
function catchUp(messages) {
  latest = messages.at(-1)?.number ?? 0;
  replaceLines(messages);
  noteHistory(messages);
  showWhoMayTalk();
}

// The body's data-talk is "writes" or "reads". It has none while there is nobody to talk to.
function showWhoMayTalk() {
  const table = one("#table")?.dataset ?? { talk: "writes" };
  const isAlone = "alone" in table || (isAloneInTheRoom && one("#table"));
  if (isAlone && !latest) delete document.body.dataset.talk;
  else document.body.dataset.talk = table.talk;
}

if (conversation) {
  handle("message", { refused, sharedBy: conversation });
  showWhoMayTalk();
  setDraft(sessionStorage[DRAFT] ?? "");
  // Somebody who was typing as the page reloaded, or followed to the next game, just carries on.
  if (field.value && sessionStorage[WAS_TYPING] === "true") openSheet(field);
  addEventListener("pagehide", () => (sessionStorage[WAS_TYPING] = document.activeElement === field));

  on("input", "#talk-text", () => setDraft(field.value));
  on("submit", "#talk form", (_, event) => {
    event.preventDefault();
    if (field.value.trim()) say(field.value);
    setDraft("");
  });
  on("click", "[data-phrase]", (button) => say(button.textContent));
  // The field keeps the focus, so that a phone's keyboard stays where it is.
  on("mousedown", "#talk :is(form, .phrases) button", (_, event) => event.preventDefault());

  const showWhatIsUnsent = () => showUnsent(unsent("message").map(({ fields }) => fields.text));
  document.addEventListener("outbox", showWhatIsUnsent);
  document.addEventListener("told:said", ({ detail }) => hear(detail));
  document.addEventListener("told:talk", ({ detail }) => catchUp(detail));
  document.addEventListener("told:room", ({ detail }) => {
    isAloneInTheRoom = Object.keys(detail.people).length < 2;
    showWhoMayTalk();
  });
  document.addEventListener("swapped", showWhoMayTalk);
}
