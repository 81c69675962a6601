// Keeps the pages that have no socket up to date.
import { one, parse } from "./dom.js";
import { read } from "./requests.js";
import { morph } from "./swap.js";

const LONGEST_WAIT_MS = 10000;

// Ask again for a page whose work is unfinished, such as a review, until it is ready.
async function waitFor(page) {
  while (page?.dataset.awaits) {
    const reply = await read(page.dataset.awaits, { near: page, extraMs: LONGEST_WAIT_MS });
    if (!reply) return one("progress", page)?.remove();
    const fresh = one("main", parse(reply.text));
    if (fresh.dataset.awaits) continue;
    page.replaceWith(fresh);
    return;
  }
}

let latestRefresh = 0;

// Fetch this page again, since its lists may have changed while it was out of sight.
export async function refreshThePage() {
  const thisRefresh = ++latestRefresh;
  const reply = await read(location.pathname + location.search, { isWanted: () => thisRefresh === latestRefresh });
  if (reply) morph(one("main"), one("main", parse(reply.text)));
}

waitFor(one("main[data-awaits]"));
if (one("main[data-refreshes]")) document.addEventListener("awake", refreshThePage);
