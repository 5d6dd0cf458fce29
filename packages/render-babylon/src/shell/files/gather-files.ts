import { EngineError } from '@engine/math';

const MAX_FILES = 20_000;
/** What systems and tools leave in a folder, such as `.git` and `._level.obj`. */
const CLUTTER = /(^|\/)(\.|(__MACOSX|node_modules)(\/|$))/;

/**
 * Lists all that was dropped, with the content of any folders, each file named by its path. No file is read.
 * It must be called during the event, after which the browser empties `transfer`.
 */
export async function gatherDropped(transfer: DataTransfer): Promise<File[]> {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: File[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await addFolder(entry as FileSystemDirectoryEntry, entry.name, files);
    else if (file) add(file, file.name, files);
  }
  const folder = items.find(({ entry }) => entry?.isDirectory)?.entry;
  if (folder && files.length === 0)
    throw new EngineError('UNSUPPORTED_FILE', `The folder "${folder.name}" is empty. Drop a file.`);
  return files;
}

/** Lists what was chosen in a dialog, in the same way. */
export function gatherChosen(chosen: Iterable<File>): File[] {
  const files: File[] = [];
  for (const file of chosen) {
    const path = file.webkitRelativePath || file.name;
    if (!CLUTTER.test(path.replace(/^[^/]*/, ''))) add(file, path, files);
  }
  return files;
}

async function addFolder(folder: FileSystemDirectoryEntry, path: string, files: File[]): Promise<void> {
  const reader = folder.createReader();
  const ask = <Result>(request: (resolve: (result: Result) => void, reject: ErrorCallback) => void): Promise<Result> =>
    new Promise(request).catch((cause) => {
      throw new EngineError('UNREADABLE_FILE', `The folder "${path}" could not be read. Drop it again, or as a zip.`, {
        cause,
      });
    });
  // Chromium gives a folder's entries a hundred at a time.
  for (let batch; (batch = await ask<FileSystemEntry[]>(reader.readEntries.bind(reader))).length > 0;) {
    for (const entry of batch.filter(({ name }) => !CLUTTER.test(name))) {
      const entryPath = `${path}/${entry.name}`;
      if (entry.isDirectory) await addFolder(entry as FileSystemDirectoryEntry, entryPath, files);
      else add(await ask<File>((entry as FileSystemFileEntry).file.bind(entry)), entryPath, files);
    }
  }
}

function add(file: File, path: string, files: File[]): void {
  if (files.push(path === file.name ? file : new File([file], path, { type: file.type })) <= MAX_FILES) return;
  throw new EngineError('FILE_TOO_LARGE', `That is over ${MAX_FILES} files. Give only those that are needed.`);
}
