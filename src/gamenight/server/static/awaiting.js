// Pages that have no socket keep themselves up to date.
import { one, parse, read } from "./page.js";
import { morph } from "./swap.js";

const LONGEST_WAIT_MS = 10000;

// One that is still being made is asked for again, until it is ready.
async function waitFor(page) {
  while (page?.dataset.awaits) {
    const reply = await read(page.dataset.awaits, { near: page, extraMs: LONGEST_WAIT_MS });
    if (!reply) return one("progress", page)?.remove();
    const fresh = one("main", parse(reply.text));
    if (!fresh.dataset.awaits) page.replaceWith((page = fresh));
  }
}

let latest;

// A list may have changed while this page was out of sight, or in the browser's history.
export async function refreshThePage() {
  const own = (latest = {});
  const reply = await read(location.pathname + location.search, { isWanted: () => own === latest });
  if (reply) morph(one("main"), one("main", parse(reply.text)));
}

waitFor(one("main[data-awaits]"));
if (one("main[data-refreshes]")) document.addEventListener("awake", refreshThePage);
