import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { noteSkipped } from './skipped';

export const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The full path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(isExecutable);
}

/**
 * Whether tests that need a program should run, for `describe.runIf`. Where it is absent this says how to get it,
 * and in CI it throws, so that nothing is skipped unseen.
 */
export function canRunWith(name: string, path: string | undefined, howToGet: string): boolean {
  if (path) return true;
  if (process.env.CI) throw new Error(`${name} was not found, and CI skips no tests. ${howToGet}`);
  noteSkipped(`${name} was not found. ${howToGet}`);
  return false;
}
