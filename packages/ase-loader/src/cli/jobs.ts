import { statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { usageError, type Request } from './arguments';
import { listFiles } from './files';

/** One model, and the file to make of it. */
export interface Job {
  input: string;
  output: string | undefined;
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** Pairs each model with its output. Under `--out`, a folder's layout is kept. */
export function planJobs({ inputs, out, format, summary, textures }: Request): Job[] {
  const missing = textures.find((folder) => !isFolder(folder));
  if (missing !== undefined) throw usageError(`--textures is ${missing}, which is not a folder.`);
  const found = inputs.flatMap((input) => {
    if (!isFolder(input)) return { input, name: basename(input) };
    const names = listFiles(input, /\.(ase|3ds|x)$/i);
    if (names.length === 0) throw usageError(`${input} holds no .ase, .3ds or .x file.`);
    return names.map((name) => ({ input: join(input, name), name }));
  });
  const models = [...new Map(found.map((model) => [resolve(model.input), model])).values()];
  if (summary && out === undefined && format === undefined)
    return models.map(({ input }) => ({ input, output: undefined }));

  const named = out === undefined || isFolder(out) ? undefined : /\.(glb|gltf)$/i.exec(out)?.[1].toLowerCase();
  if (named) {
    if (models.length > 1)
      throw usageError(`--out names one file, and there are ${models.length} models. Name a folder.`);
    if (format && format !== named)
      throw usageError(`--out ends in .${named}, and --format is ${format}. Leave --format out.`);
    return [{ input: models[0].input, output: out }];
  }
  // Of cube.ase and cube.3ds, neither may overwrite the other's result.
  const paths = models.map(({ input, name }) => (out === undefined ? input : join(out, name)));
  const stems = paths.map((path) => path.slice(0, path.length - extname(path).length));
  const [sharesStem, sharesPath] = [stems, paths].map(findRepeats);
  return models.map(({ input }, i) => {
    if (sharesPath[i] && out !== undefined)
      throw usageError(`Two models would both become ${stems[i]}. Convert them to separate folders.`);
    return { input, output: `${sharesStem[i] ? paths[i] : stems[i]}.${format ?? 'glb'}` };
  });
}

/** Case is ignored, as on Windows and macOS. */
function findRepeats(paths: string[]): boolean[] {
  const keys = paths.map((path) => resolve(path).toLowerCase());
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return keys.map((key) => counts.get(key) !== 1);
}
