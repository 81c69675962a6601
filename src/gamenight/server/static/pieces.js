// Lets a player pick pieces up and play them, by mouse, touch or keyboard.
import { all, inputKind, isShown, LIT, on, one } from "./dom.js";
import { notify } from "./messages.js";
import { handle, send, unsent } from "./outbox.js";

let picked = "";
let previewed = null;
let turn; // changes whenever the page has a new question to ask
let played; // the latest move from this page

const table = () => one("#table");
const isForThisTurn = (move) => move?.turn === [table().dataset.seat, table().dataset.decision].join();

// Mark what is picked up, what waits for Confirm, and what is not saved yet.
function showSelection() {
  for (const each of all("[data-when]")) each.toggleAttribute("data-shown", each.dataset.when === picked);
  for (const each of all("#board [aria-pressed]:not([data-pick])")) each.removeAttribute("aria-pressed");
  for (const each of all("[data-pick]")) each.setAttribute("aria-pressed", each.dataset.pick === picked);
  for (const each of all("[data-chosen]")) each.removeAttribute("data-chosen");
  if (!previewed?.piece.isConnected || previewed.piece.dataset.move !== previewed.move) previewed = null;
  previewed?.piece.setAttribute("data-chosen", "");
  for (const each of all("[data-move]", table())) {
    const isUnsent = each.toggleAttribute("data-unsent", isForThisTurn(played) && each.dataset.move === played.moves);
    if (isUnsent) each.setAttribute("data-chosen", "");
  }
  one("#confirm").hidden = !previewed;
  one("#confirm-label").textContent = previewed?.piece.getAttribute("aria-label") ?? "";
}

export function pick(key) {
  picked = key || (one("[data-pick-at-once]")?.dataset.pick ?? "");
  previewed = null;
  showSelection();
}

// Send this turn's answer, unless one is on its way already.
function decide(action, more, moves) {
  const { table: address, seat, decision } = table().dataset;
  const fields = [["seat", seat], ["decision", decision], ...more];
  if (!isForThisTurn(played)) played = send({ kind: "move", url: `${address}/${action}`, fields, moves, turn: [seat, decision].join() });
  previewed = null;
  showSelection();
  document.dispatchEvent(new Event("decided"));
}

const play = (moves) => decide("move", moves.split("|").map((move) => ["move", move]), moves);

function refused(move, { reason }) {
  if (move.id === played?.id) played = null;
  notify(reason);
  showSelection();
}

// Pick a piece up, preview its move, or play it.
function touch(piece) {
  if (piece.dataset.pick) {
    pick(piece.dataset.pick === picked ? "" : piece.dataset.pick);
    const places = all("[data-shown] [data-move], [data-shown][data-move]").filter(isShown);
    if (inputKind() !== "keyboard" || !picked) return;
    (places.find((place) => place.hasAttribute("data-hinted")) ?? places[0])?.focus();
  } else if (inputKind() === "touch" && !isForThisTurn(played)) {
    previewed = { piece, move: piece.dataset.move };
    showSelection();
  } else {
    play(piece.dataset.move);
  }
}

// The document gets an "asked" event whenever the page has a new question.
function afterSwap() {
  const { seat, decision } = table().dataset;
  const now = [seat, decision, Boolean(one(LIT)), Boolean(one("#ending")), one("#cover .main")?.id].join();
  if (now === turn) return showSelection();
  turn = now;
  pick("");
  document.dispatchEvent(new Event("asked"));
}

if (table()?.dataset.table) {
  handle("move", { refused });
  const takeUp = () => (played = unsent("move").at(-1) ?? played);
  takeUp();
  document.addEventListener("awake", () => {
    takeUp();
    if (played) showSelection();
  });
  afterSwap();
  document.addEventListener("swapped", afterSwap);
  on("click", LIT, touch);
  on("click", "[data-withdraws]", ({ dataset }) => decide("undo", [["move", dataset.withdraws], ["later", dataset.later]]));
  on("click", "[data-confirm]", () => {
    if (previewed) play(previewed.move);
  });
  on("click", "[data-plays]", (button) => {
    button.closest("dialog")?.close();
    play(button.dataset.plays);
  });
  on("click", "[data-cancel]", () => pick(picked));
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || one("dialog[open]") || event.target.closest("input, select, #log")) return;
    if ([" ", "Enter"].includes(event.key) && event.target.matches("[role=button]")) {
      event.preventDefault();
      if (!event.repeat) event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else if (event.key === "Escape" && picked) {
      all("[data-pick]").find((piece) => piece.dataset.pick === picked)?.focus();
      pick("");
    }
  });
} else if (table()) {
  showSelection();
  document.addEventListener("swapped", showSelection);
}
