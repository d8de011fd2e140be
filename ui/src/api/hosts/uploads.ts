// Files that are chosen in a browser, or dropped on it. They are uploaded at once, and known by handles from then on.
import { whileUploading } from "../connection";
import type { FileDrag, Picking } from "./host";
import { addressOf, post } from "./http";

const MOST_BYTES = 512 * 2 ** 20;

/** One file, or all the files of one folder. Each name begins with that folder's. */
type Upload = Array<{ name: string; file: File }>;

async function handlesOf(uploads: Upload[]): Promise<string[]> {
  const handles = [];
  for (const upload of uploads) {
    let stored: { id: string; handle: string } | undefined;
    // Hidden files are never read, and may hold secrets.
    for (const { name, file } of upload.filter(({ name }) => !name.includes("/."))) {
      const [answer] = await post(
        addressOf("/api/files", { name, ...(stored && { into: stored.id }) }),
        file,
        MOST_BYTES,
      );
      stored = answer as typeof stored;
    }
    if (!stored) throw { kind: "file", fault: { code: "nothing_to_upload" } };
    handles.push(stored.handle);
  }
  return handles;
}

export async function pick({ multiple = false, directory = false, filters = [] }: Picking): Promise<string[]> {
  const accept = filters.flatMap(({ extensions }) => extensions.map((ending) => `.${ending}`)).join(",");
  const input = Object.assign(document.createElement("input"), { type: "file", multiple, accept });
  input.webkitdirectory = directory;
  await new Promise((resolve) => {
    input.addEventListener("change", resolve);
    input.addEventListener("cancel", resolve);
    input.click();
  });
  const files = [...(input.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }));
  if (files.length === 0) return [];
  return whileUploading(() => handlesOf(directory ? [files] : files.map((file) => [file])));
}

async function filesIn(entry: FileSystemEntry): Promise<Upload> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Upload = [];
  // It gives a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    for (const inner of entries) files.push(...(await filesIn(inner)));
  }
}

export async function onFileDrag(listener: (drag: FileDrag) => void): Promise<void> {
  const onFiles = (name: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void) =>
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Or the browser would leave Baton to show the file.
      event.preventDefault();
      act(event);
    });
  const positionOf = ({ clientX, clientY }: DragEvent) => ({
    x: clientX * devicePixelRatio,
    y: clientY * devicePixelRatio,
  });
  onFiles("dragover", (event) => listener({ type: "over", position: positionOf(event) }));
  onFiles("dragleave", ({ relatedTarget }) => relatedTarget || listener({ type: "leave" }));
  onFiles("drop", async (event) => {
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    listener({ type: "leave" });
    listener({
      type: "drop",
      position: positionOf(event),
      paths: await whileUploading(async () => handlesOf(await Promise.all(entries.map(filesIn)))),
    });
  });
}
