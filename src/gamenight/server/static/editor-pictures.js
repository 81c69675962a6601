// The picture control in a component's form: choosing, taking, dropping and cropping one picture.
import { all, isShown, on, one } from "./dom.js";
import { startABatch } from "./editor-batch.js";
import { crop, showRefusal } from "./editor-crop.js";
import { fetched, filesIn } from "./editor-files.js";
import { sendPicture, unsentPictures } from "./editor-uploads.js";
import { notify } from "./messages.js";
import { status } from "./outbox.js";

const CONTROLS = "#e-form [data-picture]";

// Return a function that crops a picture and sends it. The component is the one that the control
// shows now, whatever the page comes to show while the picture is being chosen.
function cropperFor(control) {
  const { picture: target, frame } = control.dataset;
  const title = [one("#e-title"), control.closest(".e-group")?.firstElementChild].filter(Boolean).map((each) => each.textContent).join(": ");
  const send = (file, how) => sendPicture(target, file, how, (reason) => reason && showRefusal(title, reason));
  return (getFile) => crop(getFile, title, frame, send);
}

function choose(button) {
  const [input, cropper] = [one(`#e-gets-${button.dataset.gets}`), cropperFor(button.closest(CONTROLS))];
  input.value = ""; // so that the same file can be chosen again
  input.onchange = () => {
    const [file] = input.files;
    if (file) cropper(() => file);
  };
  input.click();
}

function cropAgain(button) {
  const url = button.dataset.crops;
  cropperFor(button.closest(CONTROLS))(async (waiting) => {
    const blob = await fetched(url, {}, waiting);
    return blob && new File([blob], "the picture");
  });
}

// Dropping. One file goes to the control under it, or else to the open part's own. Several are a batch,
// and so is a folder.

const takesTheDrop = ({ dataTransfer, target }) => dataTransfer.types.includes("Files") && !target.closest?.("#dialog, input[type=file]");

function controlFor({ target }) {
  if (one("dialog[open]") || one("#e-form").disabled) return null;
  return target.closest?.(CONTROLS) ?? all("#e-form > .e-fields > [data-picture]").find(isShown);
}

function markTheControl(control) {
  for (const each of all(CONTROLS)) each.toggleAttribute("data-is-aimed-at", each === control);
}

async function drop(event) {
  const control = controlFor(event);
  const cropper = control && cropperFor(control);
  const files = await filesIn(event.dataTransfer).catch(() => notify("That could not be read. Choose it with a button instead."));
  if (!files || one("#e-crop").open) return;
  if (files.length === 1 && !files[0].droppedPath && cropper) cropper(() => files[0]);
  else startABatch(files);
}

function showWhatIsSending() {
  const targets = unsentPictures().map(({ fields }) => fields.target);
  const words = status() === "held up" ? "The picture is not saved yet. Keep this page open." : "Saving the picture…";
  for (const control of all(CONTROLS)) {
    const [place, text] = [one(".e-unsaved", control), targets.includes(control.dataset.picture) ? words : ""];
    if (place.textContent !== text) place.textContent = text;
  }
}

on("click", `${CONTROLS} [data-gets]`, choose);
on("click", `${CONTROLS} [data-crops]`, cropAgain);
document.addEventListener("outbox", showWhatIsSending);
document.addEventListener("dragover", (event) => {
  if (!takesTheDrop(event)) return;
  event.preventDefault();
  markTheControl(event.dataTransfer.items.length > 1 ? null : controlFor(event));
});
document.addEventListener("dragleave", () => markTheControl(null));
document.addEventListener("drop", (event) => {
  if (!takesTheDrop(event)) return;
  event.preventDefault();
  markTheControl(null);
  drop(event);
});
