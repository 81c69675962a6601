// Reads the picture files that somebody has chosen or dropped.
import { one } from "./dom.js";
import { isTemporary, keepTrying, reasonOf, request, withAFile } from "./requests.js";

// Return a copy of a file in memory, or throw an error that says why it cannot be sent.
// Sending one that is too large, or has been moved since, would look like a lost connection.
export async function inMemory(file) {
  const { mostBytes, mostInWords } = one("#e-crop").dataset;
  if (file.size > Number(mostBytes)) throw new Error(`“${file.name}” is over the limit of ${mostInWords} for a picture.`);
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new Error(`“${file.name}” could not be read. Choose it again.`);
  }
}

// Return the blob that the server gives, or nothing once it is not wanted. A refusal is thrown.
export async function fetched(url, options, { isWanted, onTrouble }) {
  const reply = await keepTrying(async (attempt) => {
    if (!isWanted()) return {};
    const answer = await request(url, options, attempt);
    if (!isTemporary(answer)) return answer;
    onTrouble?.(`${reasonOf(answer)} This page will keep trying.`);
  });
  if (reply.reason) throw new Error(reply.reason);
  return reply.blob;
}

// Return a file as an upright bitmap. The server converts one that the browser cannot show, such as a HEIC.
export async function bitmapOf(file, waiting) {
  try {
    return await createImageBitmap(file);
  } catch {
    const body = withAFile({}, file);
    const shown = await fetched(`${one("#editor").dataset.pack}/photos/shown`, { method: "POST", body }, waiting);
    return shown && createImageBitmap(shown);
  }
}

// Return every file in a drop, with those in its folders. It must be called during the event.
export async function filesIn({ items }) {
  const dropped = [...items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  return (await Promise.all(dropped.map(([entry, file]) => (entry?.isDirectory ? filesUnder(entry) : file)))).flat();
}

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [Object.assign(file, { droppedPath: entry.fullPath.slice(1) })];
  }
  const [reader, files] = [entry.createReader(), []];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject)); // 100 at a time
    if (!some.length) return files;
    files.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
}

export const pathOf = (file) => file.droppedPath || file.webkitRelativePath || file.name;
