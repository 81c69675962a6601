// The page of a one-time link. The link's code comes after its #, which a browser does not send.
// So this posts the code, and shows which seats the link gives.
import { one, parse } from "./dom.js";
import { read } from "./requests.js";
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
