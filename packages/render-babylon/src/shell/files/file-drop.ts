import { EngineError } from '@engine/math';
import { gatherChosen, gatherDropped } from './gather-files';

/** A file that the player dropped or chose. */
export interface DroppedFile {
  /** Its name, without a path. */
  name: string;
  /** Its content. */
  bytes: Uint8Array;
}

/** The file that was taken from a drop, with all that came along. */
export interface DroppedFiles extends DroppedFile {
  /** Its name with any dropped folders before it, such as `castle/level.gltf`. */
  path: string;
  /** Every file of the drop, this one included, each named by its path. The others have not been read. */
  files: File[];
}

/** Options of {@link onFileDrop}. */
export interface FileDropOptions {
  /** Takes the file. What it throws, or rejects with, goes to `onError`. */
  onFile(file: DroppedFiles): unknown;
  /** Told why a file could not be used. @defaultValue logs to the console */
  onError?(error: Error): void;
  /**
   * The endings to take, such as `.glb`, in any case. Of several files, the first that fits is taken. In a folder it is
   * the one nearest the top, and then the one whose ending comes first here. @defaultValue any
   */
  accept?: readonly string[];
  /** Endings that the dialog offers as well, for files that come with the one taken, such as `.mtl`. @defaultValue none */
  sideFiles?: readonly string[];
  /** The largest file to read. @defaultValue 256 MiB */
  maxBytes?: number;
  /** Shown over the target, in an element of class `file-drop`, while a file is held there. @defaultValue 'Drop a file' */
  label?: string;
}

/** A place to drop files. */
export interface FileDrop {
  /** Opens the file dialog, for players who cannot drag. Call it from a click or a key press. */
  choose(): void;
  /** Opens the dialog for a whole folder. Call it from a click or a key press. */
  chooseFolder(): void;
  /** Stops listening. A file that is still being read is not delivered. */
  dispose(): void;
}

const MEBIBYTE = 1024 * 1024;

/**
 * Reads a file that is dropped on an element, alone, among others or in a folder.
 * @example onFileDrop(document.body, { accept: ['.glb'], onFile: ({ bytes }) => loadLevel(bytes) });
 * @example onFileDrop(document.body, { accept: ['.gltf', '.zip'], onFile: ({ files, path }) => readLevel(files, { name: path }) });
 */
export function onFileDrop(target: HTMLElement, options: FileDropOptions): FileDrop {
  const { accept, sideFiles = [], label = 'Drop a file', onError = console.error } = options;
  const listeners = new AbortController();
  const { signal } = listeners;
  const take = async (gather: () => File[] | Promise<File[]>): Promise<void> => {
    try {
      const files = await gather();
      const file = files.length > 0 && (await readFirst(files, options));
      if (file && !signal.aborted) await options.onFile(file);
    } catch (error) {
      onError(error instanceof Error ? error : new Error(String(error)));
    }
  };

  const veil = document.createElement('div');
  veil.className = 'file-drop';
  veil.textContent = label;
  veil.style.cssText =
    'position:fixed;z-index:1000;box-sizing:border-box;display:grid;place-items:center;pointer-events:none;' +
    'border:3px dashed #fff;background:#0009;color:#fff;font:600 24px system-ui,sans-serif;text-align:center';
  const wholePage = target === document.body || target === document.documentElement;
  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const { left, top, width, height } = target.getBoundingClientRect();
    veil.style.inset = wholePage
      ? '0'
      : `${top}px ${innerWidth - left - width}px ${innerHeight - top - height}px ${left}px`;
    if (!veil.isConnected) document.body.append(veil);
  };
  const drop = (event: DragEvent): void => {
    veil.remove();
    const { dataTransfer } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    void take(() => gatherDropped(dataTransfer));
  };

  // A body whose children are all positioned has no height of its own.
  const zone = wholePage ? document.documentElement : target;
  zone.addEventListener('dragenter', hover, { signal });
  zone.addEventListener('dragover', hover, { signal });
  zone.addEventListener('dragleave', (event) => zone.contains(event.relatedTarget as Node) || veil.remove(), {
    signal,
  });
  zone.addEventListener('drop', drop, { signal });

  const openDialog = (isFolder: boolean): void => {
    const dialog = document.createElement('input');
    dialog.type = 'file';
    dialog.multiple = true;
    dialog.webkitdirectory = isFolder;
    if (accept && !isFolder) dialog.accept = [...accept, ...sideFiles].join();
    dialog.addEventListener('change', () => void take(() => gatherChosen(dialog.files ?? [])), { signal });
    dialog.click();
  };

  return {
    choose: () => openDialog(false),
    chooseFolder: () => openDialog(true),
    dispose() {
      listeners.abort();
      veil.remove();
    },
  };
}

async function readFirst(files: File[], { accept, maxBytes = 256 * MEBIBYTE }: FileDropOptions): Promise<DroppedFiles> {
  const file = pickFile(files, accept);
  if (!file) {
    const subject = files.length > 1 ? `None of these ${files.length} files is` : `"${files[0].name}" is not`;
    throw new EngineError(
      'UNSUPPORTED_FILE',
      `${subject} a kind of file that this page reads. Use one of: ${accept?.join(', ')}.`,
    );
  }
  if (file.size > maxBytes) {
    const inMebibytes = (bytes: number): string => `${Number((bytes / MEBIBYTE).toPrecision(3))} MiB`;
    throw new EngineError(
      'FILE_TOO_LARGE',
      `"${file.name}" has ${inMebibytes(file.size)}, and the limit is ${inMebibytes(maxBytes)}. Use a smaller file.`,
    );
  }
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return { name: file.name.slice(file.name.lastIndexOf('/') + 1), bytes, path: file.name, files };
  } catch {
    throw new EngineError(
      'UNREADABLE_FILE',
      `"${file.name}" could not be read. It may have been moved or changed, so drop it again.`,
    );
  }
}

function pickFile(files: File[], accept: readonly string[] = ['']): File | undefined {
  const rankOf = ({ name }: File): number => accept.findIndex((end) => name.toLowerCase().endsWith(end.toLowerCase()));
  const depthOf = ({ name }: File): number => name.split('/').length;
  const fitting = files.filter((file) => rankOf(file) >= 0);
  // A folder lists its files in no fixed order.
  const inFolders = (): File[] =>
    fitting.sort((a, b) => depthOf(a) - depthOf(b) || rankOf(a) - rankOf(b) || (a.name < b.name ? -1 : 1));
  return fitting.find((file) => depthOf(file) === 1) ?? inFolders()[0];
}
