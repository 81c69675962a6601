// A page that is still being made is asked for again, until it is ready.
import { ask, one, parse } from "./page.js";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [1000, 30000];

async function waitFor(page, pause = FIRST_PAUSE_MS) {
  while (page?.dataset.awaits) {
    const reply = await ask(page.dataset.awaits, null, page);
    if (!reply) return setTimeout(waitFor, pause, page, Math.min(2 * pause, LONGEST_PAUSE_MS));
    const fresh = one("main", parse(await reply.text()));
    if (!fresh.dataset.awaits) page.replaceWith((page = fresh));
  }
}

waitFor(one("main[data-awaits]"));
