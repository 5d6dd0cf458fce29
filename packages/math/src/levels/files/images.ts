import { imageTypeOf, isTga } from '../../images/image-type';
import type { LevelTexture } from '../level';
import type { SideFiles } from './side-files';

/** Reads the image that the file at `from` names, or says why it was left out. */
export async function findImage(
  files: SideFiles,
  from: string,
  reference: string,
  warn: (message: string) => void,
): Promise<LevelTexture | undefined> {
  const file = await files.find(from, reference);
  if (!file) return void warn(`The image "${reference}" does not lie with the level, and was left out.`);
  const mimeType =
    imageTypeOf(file.bytes) ?? (/\.tga$/i.test(file.path) && isTga(file.bytes) ? 'image/x-tga' : undefined);
  if (!mimeType) return void warn(`"${reference}" is not a known kind of image, and was left out. Save it as PNG.`);
  return { bytes: file.bytes, mimeType };
}
