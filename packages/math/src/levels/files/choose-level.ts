import { EngineError } from '../../engine-error';
import { listNames } from '../context';
import { fileNameOf, isClutter, normalizePath } from './file-store';

const ENDINGS = ['.glb', '.gltf', '.obj'];
const MODEL_ENDINGS = ['.ase', '.3ds', '.x'];

/**
 * Picks the level among many files: the one that is named, or else the one nearest the top, in the richest format.
 * A zip is picked only where there is nothing else.
 */
export function chooseLevel(
  paths: string[],
  name: string | undefined,
  readsModels: boolean,
  warn: (message: string) => void,
): string {
  const endings = readsModels ? [...ENDINGS, ...MODEL_ENDINGS] : ENDINGS;
  const rankOf = (path: string): number => endings.findIndex((ending) => path.toLowerCase().endsWith(ending));
  const depthOf = (path: string): number => path.split('/').length;
  const files = paths.filter((path) => !isClutter(path));
  const levels = files.filter((path) => rankOf(path) >= 0);
  levels.sort((a, b) => depthOf(a) - depthOf(b) || rankOf(a) - rankOf(b) || (a < b ? -1 : 1));

  const wanted = name && normalizePath(name);
  const named = paths.find((path) => path === wanted) ?? paths.find((path) => fileNameOf(path) === wanted);
  const chosen =
    named ?? levels[0] ?? files.find((path) => /\.zip$/i.test(path)) ?? (files.length === 1 ? files[0] : undefined);
  if (chosen === undefined) {
    const held = files.length > 0 ? `only ${listNames(files.map(fileNameOf))}` : 'no files';
    throw new EngineError(
      'LEVEL_UNKNOWN_FORMAT',
      `It holds ${held}. Include a file that ends in one of: ${endings.join(', ')}.`,
    );
  }
  const others = levels.filter((path) => path !== chosen);
  if (others.length > 0) warn(`"${chosen}" was read, and these other models were not: ${listNames(others)}.`);
  return chosen;
}
