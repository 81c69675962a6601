// A one-time link's code follows its #, which the server was not sent. So the page asks what it gives.
import { one, parse, read } from "./page.js";
import { morph } from "./swap.js";

async function describe() {
  const body = new URLSearchParams({ code: location.hash.slice(1) });
  const reply = await read(one("#claim").dataset.describedAt, { body });
  if (reply) morph(one("#claim"), parse(reply.text).firstElementChild);
}

if (one("#claim")) {
  describe();
  addEventListener("hashchange", describe);
  document.addEventListener("awake", describe);
}
