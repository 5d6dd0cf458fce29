import { EngineError } from '@engine/math';
import { checkImageSize, decodeTexture, imageTypeOf, type Pixels } from '@engine/math/images';
import { ImageUtils } from '@gltf-transform/core';

/** An image in a form that glTF allows. */
export interface EncodedImage {
  bytes: Uint8Array;
  mimeType: string;
}

function isWebType(mimeType: string | undefined): mimeType is string {
  return mimeType === 'image/png' || mimeType === 'image/jpeg';
}

/** PNG and JPEG pass as they are. BMP and TGA, in which most old models come, and KTX2 become PNG. Throws on anything else. */
export async function toWebImage(bytes: Uint8Array): Promise<EncodedImage> {
  const mimeType = imageTypeOf(bytes);
  if (!isWebType(mimeType)) return encodePng(await decodeImage(bytes));
  if (mimeType === 'image/png' && !String.fromCharCode(...bytes.subarray(-4096)).includes('IEND'))
    throw new Error('it is cut short');
  if (!ImageUtils.getSize(bytes, mimeType)?.every((side) => side > 0)) throw new Error('its header is damaged');
  return { bytes, mimeType };
}

/** The decoders' own errors are fragments, which name no remedy. */
export function explainImageError(error: Error): string {
  return error instanceof EngineError ? error.message : `It cannot be decoded: ${error.message}. Save it as PNG.`;
}

export async function encodePng(pixels: Pixels): Promise<EncodedImage> {
  return { bytes: (await import('fast-png')).encode(pixels), mimeType: 'image/png' };
}

/** Decoders are loaded when a file needs them. */
export async function decodeImage(bytes: Uint8Array): Promise<Pixels> {
  const mimeType = imageTypeOf(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isWebType(mimeType)) checkImageSize(...(ImageUtils.getSize(bytes, mimeType) ?? [0, 0]));
  if (mimeType === 'image/png') return decodePng(bytes);
  if (mimeType === 'image/jpeg') return (await import('jpeg-js')).default.decode(bytes, { useTArray: true });
  if (mimeType === 'image/bmp') {
    checkImageSize(view.getInt32(18, true), Math.abs(view.getInt32(22, true)));
    return decodeBmp(bytes);
  }
  const pixels = await decodeTexture(bytes);
  if (!pixels) throw new Error('it is not PNG, JPEG, BMP, TGA or KTX2');
  return pixels;
}

async function decodeBmp(bytes: Uint8Array): Promise<Pixels> {
  const { decode } = await import('bmp-ts');
  const { width, height, data } = decode(Buffer.from(bytes), { toRGBA: true });
  // Most bitmaps have no alpha, and leave those bytes at 0.
  const hasAlpha = data.some((value, i) => i % 4 === 3 && value > 0);
  return { width, height, data: Uint8Array.from(data, (value, i) => (i % 4 === 3 && !hasAlpha ? 255 : value)) };
}

async function decodePng(bytes: Uint8Array): Promise<Pixels> {
  const { decode, convertIndexedToRgb } = await import('fast-png');
  const png = decode(bytes);
  const { width, height, palette, depth } = png;
  const source = palette && png.channels === 1 ? convertIndexedToRgb(png) : png.data;
  const isPacked = depth < 8 && !palette;
  const channels = isPacked ? 1 : source.length / (width * height);
  const sample = (pixel: number, channel: number): number => {
    if (!isPacked) return source[pixel * channels + channel] >> (depth === 16 ? 8 : 0);
    const bit = Math.floor(pixel / width) * Math.ceil((width * depth) / 8) * 8 + (pixel % width) * depth;
    const most = (1 << depth) - 1;
    return (((source[bit >> 3] >> (8 - depth - (bit & 7))) & most) * 255) / most;
  };
  const data = new Uint8Array(width * height * 4).map((_, i) => {
    if (i % 4 < 3) return sample(i >> 2, channels < 3 ? 0 : i % 4);
    return channels % 2 === 0 ? sample(i >> 2, channels - 1) : 255;
  });
  return { width, height, data };
}

/** glTF keeps opacity in the alpha of the colour image. Without `color` that image is white. */
export function withOpacity(color: Pixels | undefined, opacity: Pixels, useAlpha: boolean): Pixels {
  const width = Math.max(color?.width ?? 0, opacity.width);
  const height = Math.max(color?.height ?? 0, opacity.height);
  checkImageSize(width, height);
  const data = new Uint8Array(width * height * 4).fill(255);
  const nearest = (image: Pixels, x: number, y: number): number =>
    (Math.floor((y * image.height) / height) * image.width + Math.floor((x * image.width) / width)) * 4;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      for (let k = 0; color && k < 3; k++) data[at + k] = color.data[nearest(color, x, y) + k];
      const from = nearest(opacity, x, y);
      data[at + 3] = useAlpha
        ? opacity.data[from + 3]
        : (opacity.data[from] + opacity.data[from + 1] + opacity.data[from + 2]) / 3;
    }
  }
  return { width, height, data };
}
