// A batch of pictures. The server matches the files' names to components, and they are then sent one
// at a time, as one step of Undo. Whatever is left over is listed, to be placed by hand.
import { all, on, one } from "./dom.js";
import { crop } from "./editor-crop.js";
import { bitmapOf, inMemory, pathOf } from "./editor-files.js";
import { sendPicture } from "./editor-uploads.js";
import { isolateQuotes, notify } from "./messages.js";
import { read } from "./requests.js";

const panel = one("#e-batch");
const files = new WeakMap(); // of the rows that are left over
let slots = new Map(); // by their targets
let running; // the batch that is being sent
let thumbnails = Promise.resolve(); // they are drawn one at a time, to spare a phone's memory

const counted = (count) => `${count} ${count === 1 ? "picture" : "pictures"}`;
const isHidden = (file) => pathOf(file).split("/").some((name) => name.startsWith(".") || name === "__MACOSX");
const send = (target, file, fields) => new Promise((answered) => sendPicture(target, file, fields, answered));

function say(text, done, total) {
  one("#e-batch-status").textContent = text;
  Object.assign(one("progress", panel), { hidden: !running, max: total || 1, value: done ?? 0 });
  for (const button of all("[data-batch]", panel)) button.hidden = (button.dataset.batch === "stop") !== Boolean(running);
}

function open() {
  if (!panel.open) panel.showModal();
  notify("");
}

export async function startABatch(chosen) {
  open();
  if (running) return notify("Wait until these pictures have been sent, and then add the others.");
  const own = (running = { run: String(Math.random()) });
  const batch = chosen.filter((file) => !isHidden(file)).sort((a, b) => pathOf(a).localeCompare(pathOf(b), "en", { numeric: true }));
  say("Matching the names…");
  one("[data-batch=stop]").focus();
  const body = new URLSearchParams({ files: batch.map((file) => pathOf(file).replaceAll("\n", " ")).join("\n") });
  const reply = await read(`${one("#editor").dataset.pack}/photos/plan`, { body, isWanted: () => !own.isStopped });
  const summary = reply ? await sendAll(batch, JSON.parse(reply.text), own) : "";
  running = null;
  const hadTheFocus = document.activeElement.matches("[data-batch=stop]");
  say(summary);
  if (hadTheFocus) one("[data-batch=files]").focus();
  if (!panel.open && summary) notify(`${summary} Press Pictures for the details.`);
}

async function sendAll(batch, plan, own) {
  slots = new Map(plan.slots.map((slot) => [slot.target, slot]));
  for (const id of ["left", "placed", "skipped"]) one(`#e-batch-${id} ul`).replaceChildren();
  const planned = plan.files.map((each, at) => ({ ...each, file: batch[at] }));
  const matched = planned.filter(({ targets }) => targets.length);
  for (const { file, is_a_picture: isAPicture } of planned) if (!isAPicture) addLine("skipped", pathOf(file));
  const left = planned.filter(({ reason }) => reason);
  let [done, placed] = [0, 0];
  const waiting = matched.values();
  async function sendInTurn() {
    for (const { file, targets } of waiting) {
      say(`Sending picture ${done + 1} of ${matched.length}. Keep this page open.`, done, matched.length);
      const reason = own.isStopped ? "You stopped before it was sent." : await placeWhole(file, targets, own.run);
      if (reason) left.push({ file, reason, targets });
      else placed++;
      done++;
    }
  }
  // While one is sent the next is queued, or the editor would be drawn again after each.
  await Promise.all([sendInTurn(), sendInTurn()]);
  for (const each of left) addLeftOver(each);
  showTheLists();
  if (!placed && !left.length) return "There is no picture among those files.";
  return `Placed ${placed} of ${counted(placed + left.length)}.${placed ? " One Undo takes the batch back." : ""}`;
}

// Send a file to some components, and return the reason if it was refused.
async function placeWhole(file, targets, run = "") {
  try {
    const copy = await inMemory(file);
    for (const target of targets) {
      const reason = await send(target, copy, { run });
      if (reason) return reason;
      notePlaced(file, target);
    }
  } catch (error) {
    return error.message;
  }
}

// The report

function addLine(list, text) {
  one(`#e-batch-${list} ul`).append(Object.assign(document.createElement("li"), { textContent: isolateQuotes(text) }));
}

function notePlaced(file, target) {
  const slot = slots.get(target);
  addLine("placed", `${pathOf(file)} went to “${slot.title}” (${slot.group})${slot.is_filled ? ", in place of its picture" : ""}.`);
  slot.is_filled = true;
}

function showTheLists() {
  const empty = [...slots.values()].filter((slot) => !slot.is_filled);
  one("#e-batch-empty ul").replaceChildren();
  for (const { title, group } of empty) addLine("empty", `“${title}” (${group})`);
  for (const list of all("section, details", panel)) {
    const count = one("ul", list).children.length;
    list.hidden = !count;
    if (one("summary", list)) one("summary span", list).textContent = `(${count})`;
  }
}

// A menu is filled when it is first used, so that it says which components have a picture by then.
function fillTheMenu(menu, chosen = menu.value) {
  const groups = new Map();
  for (const { target, group, title, is_filled: isFilled } of slots.values()) {
    if (!groups.has(group)) groups.set(group, Object.assign(document.createElement("optgroup"), { label: group }));
    groups.get(group).append(new Option(isFilled ? `${title} (has a picture)` : title, target));
  }
  menu.replaceChildren(new Option("Choose where it goes", ""), ...groups.values());
  menu.value = chosen;
}

function addLeftOver({ file, reason, targets }) {
  const row = one("template", panel).content.firstElementChild.cloneNode(true);
  one("bdi", row).textContent = pathOf(file);
  one("small", row).textContent = isolateQuotes(reason);
  one("select", row).setAttribute("aria-label", `Where ${pathOf(file)} goes`);
  if (targets.length) fillTheMenu(one("select", row), targets[0]);
  else one("select", row).add(new Option("Choose where it goes", ""));
  files.set(row, file);
  one("#e-batch-left ul").append(row);
  inSight.observe(row);
}

const inSight = new IntersectionObserver((sightings) => {
  for (const { target: row } of sightings.filter(({ isIntersecting }) => isIntersecting)) {
    inSight.unobserve(row);
    thumbnails = thumbnails.then(() => drawAThumbnail(row)).catch(() => {}); // placing it will say what is wrong
  }
});

async function drawAThumbnail(row) {
  const bitmap = await bitmapOf(await inMemory(files.get(row)), { isWanted: () => row.isConnected });
  const canvas = one("canvas", row);
  const scale = canvas.width / Math.max(bitmap.width, bitmap.height);
  const [width, height] = [bitmap.width * scale, bitmap.height * scale];
  canvas.getContext("2d").drawImage(bitmap, (canvas.width - width) / 2, (canvas.height - height) / 2, width, height);
  bitmap.close();
}

function placeByHand(button) {
  const row = button.closest("li");
  const [file, menu] = [files.get(row), one("select", row)];
  const slot = slots.get(menu.value);
  if (row.hasAttribute("data-unsent")) return;
  if (!slot) return menu.focus();
  const finish = async (sending) => {
    row.setAttribute("data-unsent", "");
    const reason = await sending;
    row.removeAttribute("data-unsent");
    if (reason) return (one("small", row).textContent = isolateQuotes(reason));
    const next = row.nextElementSibling ?? row.previousElementSibling;
    if (row.contains(document.activeElement)) (next ? one("select", next) : one("[data-batch=files]")).focus();
    row.remove();
    showTheLists();
    if (!running) say(isolateQuotes(`${pathOf(file)} went to “${slot.title}”.`));
  };
  const sendCropped = (copy, how) => finish(send(slot.target, copy, how).then((reason) => reason || notePlaced(file, slot.target)));
  if (button.dataset.places === "whole") finish(placeWhole(file, [slot.target]));
  else crop(() => file, slot.title, slot.frame?.join(" ") ?? "", sendCropped);
}

on("click", "#e-pictures", open);
on("click", "[data-places]", placeByHand);
on("focusin", "#e-batch select", (menu) => fillTheMenu(menu));
on("click", "[data-batch]", ({ dataset: { batch } }) => {
  if (batch !== "stop") return Object.assign(one(`#e-gets-${batch}`), { value: "" }).click();
  if (running) running.isStopped = true;
});
on("change", "#e-gets-files, #e-gets-folder", (input) => input.files.length && startABatch([...input.files]));
addEventListener("beforeunload", (event) => running && event.preventDefault());
