import { Constants } from '@babylonjs/core/Engines/constants.js';
import '@babylonjs/core/Engines/Extensions/engine.rawTexture.js';
import { RawTexture2DArray } from '@babylonjs/core/Materials/Textures/rawTexture2DArray.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { fetchAsset } from '../assets';

/** The generated textures. Picture i has its colours in layer 2i and its bumps in layer 2i + 1. */
export const PICTURES = ['hedge', 'grass', 'gravel', 'paving', 'stone', 'wood', 'concrete'] as const;
const SIZE = 512;

/** Loads every picture into one texture, so that a whole level is drawn with one material. */
export async function loadPictures(scene: Scene): Promise<RawTexture2DArray> {
  const names = PICTURES.flatMap((name) => [name, `${name}-tilt`]);
  const images = await Promise.all(
    names.map(async (name) => createImageBitmap(await (await fetchAsset(`textures/${name}.jpg`)).blob())),
  );
  const canvas = new OffscreenCanvas(SIZE, SIZE * images.length);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  images.forEach((image, layer) => {
    context.drawImage(image, 0, layer * SIZE);
    image.close();
  });
  const pixels = new Uint8Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  const texture = new RawTexture2DArray(pixels, SIZE, SIZE, images.length, Constants.TEXTUREFORMAT_RGBA, scene);
  texture.wrapU = texture.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
  return texture;
}
