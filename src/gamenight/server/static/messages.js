// Shows the user notices and lasting statuses, such as "Not saved yet".
import { all, one } from "./dom.js";

const NOTICE_MS = 8000;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
let noticeTimer;

// A message puts users' text in “quotes”. Text in Hebrew or Arabic gets its own direction there.
export function isolateQuotes(message) {
  return message.replace(/“([^”]*)”/g, (quote, text) => (RIGHT_TO_LEFT.test(text) ? `“\u2068${text}\u2069”` : quote));
}

// Show a notice in the form `near` or in the open panel, or else for a few seconds over the page.
export function notify(text, near) {
  const inForm = near?.isConnected && near.getClientRects().length ? one(".fault[role]", near) : null;
  const nearby = inForm ?? one("dialog[open] > .fault");
  const place = nearby ?? one("#notice");
  place.textContent = isolateQuotes(text);
  if (nearby) {
    if (text) nearby.scrollIntoView({ block: "nearest" });
    return;
  }
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (place.textContent = ""), NOTICE_MS);
}

// Set the status with this id, and its copy in the panel, which hides the page while it is open.
// Text that has not changed is left alone, so that a screen reader does not say it again.
export function showStatus(id, message) {
  const text = isolateQuotes(message);
  for (const place of all(`#${id}, [data-copies-status=${id}]`)) {
    if (place.textContent !== text) place.textContent = text;
  }
}

export function reportConnection(trouble) {
  showStatus("connection", trouble);
  document.body.dataset.connection = trouble ? "lost" : "open";
}
