// Sends a picture to its component. It goes through the outbox, in turn with the editor's other changes.
import { one } from "./dom.js";
import { edit } from "./editor.js";
import { unsent } from "./outbox.js";

export const unsentPictures = () => unsent("edit").filter(({ file }) => file);

// `target` is the address of the component's picture, which holds wherever the component is moved to.
// `answered` is given the reason for a refusal, or "". Pictures with one `run` among their fields are undone together.
export function sendPicture(target, file, fields, answered) {
  edit({ verb: "picture", target, ...fields }, { url: `${one("#editor").dataset.pack}/photos`, file, isFleeting: true, answered });
}

// A file cannot be kept for after a reload, as typing is.
addEventListener("beforeunload", (event) => {
  if (unsentPictures().length) event.preventDefault();
});
