// A score pad. The server scores each tap, and this browser keeps what is on the pad.
import { all, on, one, parse, read, showValues } from "./page.js";
import { morph } from "./swap.js";

const [SHELF, UNDO_STEPS] = [`pad:${location.pathname}`, 50];
const earlier = [];
let picked = "";
let taps = Promise.resolve();

const pad = () => one("#pad");
const remembered = () => Object.fromEntries(new URLSearchParams(localStorage.getItem(SHELF) ?? ""));

function showThePicked() {
  for (const each of all("[data-when]")) each.toggleAttribute("data-shown", each.dataset.when === picked);
  for (const each of all("[data-pick]")) each.setAttribute("aria-pressed", each.dataset.pick === picked);
}

// Each waits for the one before, so that quick taps are all counted.
function tap(fields, isUndoable = true) {
  taps = taps.then(async () => {
    const before = remembered();
    const reply = await read(location.pathname, { body: new URLSearchParams({ ...before, ...fields }) });
    if (reply) {
      morph(pad(), parse(reply.text).firstElementChild);
      const { kept, library } = pad().dataset;
      localStorage.setItem(SHELF, new URLSearchParams({ kept, library }));
      if (isUndoable) earlier.push(before);
      earlier.splice(0, earlier.length - UNDO_STEPS);
    }
    showValues(all("#pad [data-value]").filter((field) => !field.matches("input:focus")));
    showThePicked();
    one("[data-pad-undo]").disabled = !earlier.length;
  });
}

if (pad()) {
  tap({}, false);
  on("click", "#pad [data-pick]", (piece) => {
    picked = piece.dataset.pick;
    one("#pad > details").open = false; // now, and not under a finger that is placing
    showThePicked();
  });
  on("click", "#pad [data-move]", (piece) => {
    tap({ tap: piece.dataset.move }, !piece.hasAttribute("aria-current"));
  });
  on("change", "#pad [data-tap]", (field) => tap({ tap: `${field.dataset.tap} ${field.value}` }));
  on("change", "#pad [name=library]", (menu) => tap({ library: menu.value }));
  on("click", "[data-pad-undo]", () => earlier.length && tap(earlier.pop(), false));
  on("keydown", "#pad [role=button]", (piece, event) => {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    piece.click();
  });
}
