import { EngineError } from '../engine-error';
import { imageTypeOf, isTga } from './image-type';
import { decodeKtx2 } from './ktx2';
import { undecodable, type Pixels } from './pixels';
import { decodeTga } from './tga';

/**
 * Decodes the two kinds of image that models use and browsers cannot read, KTX2 and TGA. It works in Node too, and
 * loads a decoder only when a file needs it. Any other kind gives undefined.
 * @param wantedSide A KTX2 file may hold its image at several sizes. This picks the smallest one whose width and height
 * are at least so many pixels. By default you get the full size.
 * @example const pixels = await decodeTexture(material.texture.bytes);
 */
export async function decodeTexture(bytes: Uint8Array, wantedSide = Infinity): Promise<Pixels | undefined> {
  if (!ArrayBuffer.isView(bytes)) throw new EngineError('BAD_ARGUMENT', "Give the image's bytes, as a Uint8Array.");
  if (imageTypeOf(bytes) === 'image/ktx2') return decodeKtx2(bytes, Math.max(1, wantedSide));
  return isTga(bytes) ? decodeTga(bytes) : undefined;
}

/**
 * Decodes an image in a page or its worker as `createImageBitmap` does, with the same options, but reads KTX2 and TGA
 * as well.
 * @example const bitmap = await createTextureBitmap(material.texture.bytes);
 */
export async function createTextureBitmap(bytes: Uint8Array, options: ImageBitmapOptions = {}): Promise<ImageBitmap> {
  const { resizeWidth = Infinity, resizeHeight = Infinity } = options;
  const pixels = await decodeTexture(bytes, Math.max(resizeWidth, resizeHeight));
  const image = pixels ? toImageData(pixels) : new Blob([bytes as Uint8Array<ArrayBuffer>]);
  return createImageBitmap(image, options).catch((cause: unknown) => {
    if ((cause as Error).name !== 'InvalidStateError') throw cause;
    throw undecodable('it is damaged, or of a kind that this browser cannot read', cause);
  });
}

function toImageData({ width, height, data }: Pixels): ImageData {
  return new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length), width, height);
}
