import { invalidArgument } from '../../check';
import { EngineError } from '../../engine-error';
import { decodePath, type ByteBudget, type FileStore } from './file-store';

/** The store of a level on a server, and the level's own path in it. */
export function openUrl(
  url: URL,
  root: URL | undefined,
  budget: ByteBudget,
  signal?: AbortSignal,
): { store: FileStore; main: string } {
  // An address such as blob: or data: has no folder.
  const folder = url.pathname.startsWith('/') ? new URL('.', root ?? url).href : undefined;
  if (folder && !url.href.startsWith(folder)) throw invalidArgument('root', folder, 'a folder that holds the level');
  const main = folder ? decodePath(url.href.slice(folder.length).split(/[?#]/)[0]) : '';

  const read = async (path: string): Promise<Uint8Array | undefined> => {
    if (path !== main && !folder) return undefined;
    const address = path === main ? url.href : folder + path.split('/').map(encodeURIComponent).join('/');
    try {
      const response = await fetch(address, { signal });
      if (response.ok) return await readBody(response, budget);
      await response.body?.cancel();
      // Storage services answer 403 for a file that is not there.
      if (path !== main && [400, 403, 404, 410].includes(response.status)) return undefined;
      throw new EngineError(
        'UNREADABLE_FILE',
        `The server answers ${response.status} for "${path}". Check the address.`,
      );
    } catch (cause) {
      if (cause instanceof EngineError) throw cause;
      const remedy = 'Check the address and the connection, and that the server allows this page to read it (CORS).';
      throw new EngineError('UNREADABLE_FILE', `"${path}" could not be fetched. ${remedy}`, { cause });
    }
  };
  return { store: { read }, main };
}

/** Counts the bytes as they come, since a server may give no length or a false one. */
async function readBody(response: Response, budget: ByteBudget): Promise<Uint8Array> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      budget.spend(chunk.length);
      output.enqueue(chunk);
    },
  });
  const reader = response.body?.pipeThrough(counter).getReader();
  const chunks: BlobPart[] = [];
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) chunks.push(next.value as BlobPart);
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
