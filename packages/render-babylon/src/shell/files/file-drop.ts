import { EngineError } from '@engine/math';

/** A file that the player dropped or chose. */
export interface DroppedFile {
  /** Its name, without a path. */
  name: string;
  /** Its content. */
  bytes: Uint8Array;
}

/** Options of {@link onFileDrop}. */
export interface FileDropOptions {
  /** Takes the file. What it throws, or rejects with, goes to `onError`. */
  onFile(file: DroppedFile): unknown;
  /** Told why a file could not be used. @defaultValue logs to the console */
  onError?(error: Error): void;
  /** The endings to take, such as `.glb`, in any case. Of several files, the first that fits is taken. @defaultValue any */
  accept?: readonly string[];
  /** The largest file to read. @defaultValue 256 MiB */
  maxBytes?: number;
  /** Shown over the target, in an element of class `file-drop`, while a file is held there. @defaultValue 'Drop a file' */
  label?: string;
}

/** A place to drop files. */
export interface FileDrop {
  /** Opens the file dialog, for players who cannot drag. Call it from a click or a key press. */
  choose(): void;
  /** Stops listening. A file that is still being read is not delivered. */
  dispose(): void;
}

const MEBIBYTE = 1024 * 1024;

/**
 * Reads a file that is dropped on an element.
 * @example onFileDrop(document.body, { accept: ['.glb'], onFile: ({ bytes }) => loadLevel(bytes) });
 */
export function onFileDrop(target: HTMLElement, options: FileDropOptions): FileDrop {
  const { accept, label = 'Drop a file', onError = console.error } = options;
  const listeners = new AbortController();
  const { signal } = listeners;
  const take = async (files: File[]): Promise<void> => {
    try {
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
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    void take([...event.dataTransfer.files]);
  };

  // A body whose children are all positioned has no height of its own.
  const zone = wholePage ? document.documentElement : target;
  zone.addEventListener('dragenter', hover, { signal });
  zone.addEventListener('dragover', hover, { signal });
  zone.addEventListener('dragleave', (event) => zone.contains(event.relatedTarget as Node) || veil.remove(), {
    signal,
  });
  zone.addEventListener('drop', drop, { signal });

  return {
    choose() {
      const dialog = document.createElement('input');
      dialog.type = 'file';
      dialog.accept = accept?.join() ?? '';
      dialog.addEventListener('change', () => void take([...(dialog.files ?? [])]), { signal });
      dialog.click();
    },
    dispose() {
      listeners.abort();
      veil.remove();
    },
  };
}

async function readFirst(files: File[], { accept, maxBytes = 256 * MEBIBYTE }: FileDropOptions): Promise<DroppedFile> {
  const file = files.find(({ name }) => accept?.some((end) => name.toLowerCase().endsWith(end.toLowerCase())) ?? true);
  if (!file) {
    throw new EngineError(
      'UNSUPPORTED_FILE',
      `"${files[0].name}" is not a kind of file that this page reads. Use one of: ${accept?.join(', ')}.`,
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
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new EngineError(
      'UNREADABLE_FILE',
      `"${file.name}" could not be read. If it is a folder, drop a file from it.`,
    );
  }
}
