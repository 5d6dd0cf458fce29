import { randomUUID } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { access, mkdir, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { EngineError } from '../engine-error';

/** Options of {@link prepareOutput}. */
export interface OutputOptions {
  /** Says whether the command made the file that is already there, given its first 64 KiB. @defaultValue it made none */
  isOwn?: (start: Uint8Array) => boolean;
  /** Replaces a file that the command did not make. Pass the value of its `--force` flag. @defaultValue false */
  force?: boolean;
  /** The files that the command reads. These are never replaced, even with `force`. */
  inputs?: readonly string[];
  /** Makes the output's folder where it is missing, which is otherwise an error. @defaultValue false */
  createFolder?: boolean;
}

/** Bytes or text, whole or in pieces. */
export type OutputContent = Uint8Array | string | Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

/** A file that a command has been cleared to write. */
export interface Output {
  /** Writes beside the file and then renames, so a failure leaves what was there before. */
  write(content: OutputContent): Promise<void>;
}

const START_BYTES = 65_536;

/**
 * Checks that a command may write a file. Call it before the work, so that a wrong path wastes none.
 * Rejects with `OUTPUT_EXISTS` or `OUTPUT_UNWRITABLE`.
 * @example
 * const output = await prepareOutput('level.pvs', { force, inputs: ['level.obj'], isOwn: startsLikePvs });
 * await output.write(savePvs(await bakePvs(meshes)));
 */
export async function prepareOutput(path: string, options: OutputOptions = {}): Promise<Output> {
  await explainFailure(path, () => checkTarget(path, options));
  // The second check is for a file that appeared during the work.
  return {
    write: (content) => explainFailure(path, async () => replace(path, await checkTarget(path, options), content)),
  };
}

/** Returns what is at `path` now, if it may be written over. */
async function checkTarget(path: string, options: OutputOptions): Promise<Stats | undefined> {
  const existing = await statIfThere(path);
  if (existing?.isDirectory() || /(^|[\\/])$/.test(path))
    throw unwritable(path, 'It is a folder. Give the name of a file.');
  if (existing && !existing.isFile()) return existing;
  if (existing) await checkReplaceable(path, existing, options);

  const folder = dirname(existing ? await realpath(path) : path);
  if (options.createFolder) await mkdir(folder, { recursive: true });
  if (!(await statIfThere(folder))?.isDirectory()) {
    throw unwritable(path, `There is no folder "${folder}". Make it, or correct the path.`);
  }
  await access(folder, constants.W_OK);
  return existing;
}

async function checkReplaceable(
  path: string,
  existing: Stats,
  { inputs = [], force, isOwn }: OutputOptions,
): Promise<void> {
  // File numbers on Windows do not fit in a double.
  const { dev, ino } = await stat(path, { bigint: true });
  for (const input of inputs) {
    const other = await stat(input, { bigint: true }).catch(() => undefined);
    if (other?.dev === dev && other.ino === ino) {
      throw new EngineError('OUTPUT_EXISTS', `The output "${path}" would overwrite an input. Choose another output.`);
    }
  }
  if (force) return;
  // An empty file, such as mktemp makes, holds nothing to lose.
  if (existing.size > 0 && !isOwn?.(await readStart(path))) {
    throw new EngineError(
      'OUTPUT_EXISTS',
      `"${path}" exists, and this command did not make it. Choose another output, or give --force to replace it.`,
    );
  }
  await access(path, constants.W_OK);
}

async function readStart(path: string): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(START_BYTES), 0, START_BYTES, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

async function replace(path: string, existing: Stats | undefined, content: OutputContent): Promise<void> {
  // Renaming over a pipe or a device, such as /dev/stdout, would remove it.
  if (existing && !existing.isFile()) return writeFile(path, content);
  const target = existing ? await realpath(path) : path;
  const temporary = join(dirname(target), `.${randomUUID()}.tmp`);
  const file = await open(temporary, 'wx');
  try {
    try {
      if (existing) await file.chmod(existing.mode & 0o777);
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}

async function statIfThere(path: string): Promise<Stats | undefined> {
  try {
    return await stat(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

async function explainFailure<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    throw unwritable(
      path,
      `The system says "${cause.message}". Check the path, its permissions and the free space.`,
      cause,
    );
  }
}

function unwritable(path: string, reason: string, cause?: unknown): EngineError {
  return new EngineError('OUTPUT_UNWRITABLE', `"${path}" cannot be written. ${reason}`, { cause });
}
