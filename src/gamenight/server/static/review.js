// A review that is still being made is asked for again, until it is ready.
import { ask, one, parse } from "./page.js";

async function waitFor(page) {
  while (page?.dataset.awaits) {
    const reply = await ask(page.dataset.awaits, null, page);
    if (!reply) return one("progress", page).remove();
    const fresh = one("#review", parse(await reply.text()));
    if (!fresh.dataset.awaits) page.replaceWith((page = fresh));
  }
}

waitFor(one("#review"));
