import { identifyFile } from '@engine/math/file';
import { parseAse } from './ase/parse-ase';
import type { ModelFormat } from './read/identify';
import { toBytes, type FileContent } from './read/input';
import type { SceneData } from './scene/types';
import type { ParseXOptions } from './x';

/** How to read a file whose format is not known in advance. */
export interface ParseModelOptions extends ParseXOptions {
  /** The file's name. The content decides the format; the name picks the reader that explains a file of no known format. */
  name?: string;
}

export function chooseFormat(bytes: Uint8Array, name = ''): ModelFormat {
  const format = identifyFile(bytes)?.format ?? /\.(3ds|x)$/i.exec(name)?.[1].toLowerCase();
  return format === '3ds' || format === 'x' ? format : 'ase';
}

/**
 * Reads an ASE, 3DS or DirectX file, whichever it is. A page downloads the 3DS or DirectX reader when it first needs it.
 * @example const scene = await parseModel(await file.arrayBuffer(), { name: file.name });
 */
export async function parseModel(content: FileContent, options: ParseModelOptions = {}): Promise<SceneData> {
  const bytes = toBytes(content);
  const format = chooseFormat(bytes, options.name);
  if (format === '3ds') return (await import('./3ds')).parse3ds(bytes, options);
  if (format === 'x') return (await import('./x')).parseX(bytes, options);
  return parseAse(bytes, options);
}
