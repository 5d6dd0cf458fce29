import { EngineError } from '@engine/math';
import { identifyFile } from '@engine/math/file';

/** The formats that this package reads. */
export type ModelFormat = 'ase' | '3ds' | 'x';

/** Throws, and says what the file is, where it is known to be of another format. Otherwise says whether it is known. */
export function refuseOtherFormats(bytes: Uint8Array, expected: ModelFormat): boolean {
  const found = identifyFile(bytes);
  if (found && found.format !== expected) throw new EngineError('WRONG_FORMAT', `This is ${found.description}.`);
  return found !== undefined;
}
