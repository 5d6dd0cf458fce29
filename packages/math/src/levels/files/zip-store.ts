// zip.js reads archives here although fflate is at hand, because fflate's reader does not verify an entry's checksum:
// a damaged archive would give wrong geometry with no error.
import { EngineError } from '../../engine-error';
import { checkFileCount, createListedStore, type ByteBudget, type FileStore } from './file-store';

/** The store of a zip archive. Only the entries that the level uses are unpacked. */
export async function openZip(bytes: Uint8Array, budget: ByteBudget, signal?: AbortSignal): Promise<FileStore> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } = await import('@zip.js/zip.js');
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkSignature: true, signal });
  const files: Parameters<typeof createListedStore>[0] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory) continue;
      const read = async (): Promise<Uint8Array> => {
        if (entry.encrypted) throw new EngineError('LEVEL_UNSUPPORTED', 'The zip has a password. Unpack it first.');
        budget.spend(entry.uncompressedSize);
        return entry.getData(new Uint8ArrayWriter()).catch(refuseDamaged);
      };
      checkFileCount(files.push([entry.filename, read]));
    }
  } catch (cause) {
    refuseDamaged(cause);
  }
  return createListedStore(files);
}

function refuseDamaged(cause: unknown): never {
  if (cause instanceof EngineError) throw cause;
  const reason = cause instanceof Error ? cause.message : String(cause);
  throw new EngineError('LEVEL_DAMAGED', `The zip cannot be unpacked (${reason}). Copy it again.`, { cause });
}
