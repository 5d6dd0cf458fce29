import { EngineError } from '../engine-error';

/** A decoded image. */
export interface Pixels {
  /** How many pixels it has across. */
  width: number;
  /** How many rows it has. */
  height: number;
  /** Red, green, blue and alpha bytes of each pixel, from the top row down. */
  data: Uint8Array;
}

const MOST_PIXELS = 8192 * 8192;

export function undecodable(reason: string, cause?: unknown): EngineError {
  return new EngineError('IMAGE_UNDECODABLE', `The image cannot be decoded: ${reason}. Save it as PNG.`, { cause });
}

/**
 * Throws `IMAGE_UNDECODABLE` for an image with no pixels, or with more than 8192 by 8192. Call it with what a file's
 * header claims, before a decoder takes any memory.
 * @example checkImageSize(width, height);
 */
export function checkImageSize(width: number, height: number): void {
  if (width * height > 0 && width * height <= MOST_PIXELS) return;
  throw undecodable(`it says that it has ${width} by ${height} pixels, and 8192 by 8192 is the most`);
}
