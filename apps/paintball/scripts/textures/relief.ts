import { clamp } from '@engine/math';
import { shade, type Rgb } from '../color';

/** Pixels along each side of every texture. */
export const SIZE = 512;

/** The index of a pixel, wrapped on both axes, which is what makes each texture tile. */
function pixelAt(x: number, y: number): number {
  return (y & (SIZE - 1)) * SIZE + (x & (SIZE - 1));
}

/** A colour and a height, in pixels. */
export interface Sample {
  color: Rgb;
  height: number;
}

/** Where a shape is laid down, in pixels and radians. */
export interface StampArea {
  x: number;
  y: number;
  angle: number;
  halfLength: number;
  halfWidth: number;
}

/** A tiling picture with a height at each pixel. Of two shapes that overlap, the higher shows. */
export class Relief {
  readonly colors = new Float32Array(SIZE * SIZE * 3);
  readonly heights = new Float32Array(SIZE * SIZE);

  constructor(ground: (x: number, y: number) => Sample) {
    for (let y = 0; y < SIZE; y++) for (let x = 0; x < SIZE; x++) this.put(pixelAt(x, y), ground(x, y));
  }

  /** Lays down a shape, which is given coordinates from -1 to 1 along and across itself and returns null outside. */
  stamp(at: StampArea, shape: (along: number, across: number) => Sample | null): void {
    const [cos, sin] = [Math.cos(at.angle), Math.sin(at.angle)];
    const reachX = Math.abs(cos) * at.halfLength + Math.abs(sin) * at.halfWidth;
    const reachY = Math.abs(sin) * at.halfLength + Math.abs(cos) * at.halfWidth;
    for (let y = Math.floor(at.y - reachY); y <= at.y + reachY; y++) {
      for (let x = Math.floor(at.x - reachX); x <= at.x + reachX; x++) {
        const along = ((x - at.x) * cos + (y - at.y) * sin) / at.halfLength;
        const across = ((y - at.y) * cos - (x - at.x) * sin) / at.halfWidth;
        const sample = Math.abs(along) < 1 && Math.abs(across) < 1 ? shape(along, across) : null;
        if (sample && sample.height > this.heights[pixelAt(x, y)]) this.put(pixelAt(x, y), sample);
      }
    }
  }

  /** RGBA bytes of the colours, darkened where a pixel lies under its surroundings. */
  colorBytes(): Uint8Array {
    const surroundings = blur(this.heights, 4);
    return toBytes((x, y) => {
      const pixel = pixelAt(x, y);
      const openness = clamp(1 + (this.heights[pixel] - surroundings[pixel]) * 0.07, 0.55, 1.08);
      return shade([this.colors[pixel * 3], this.colors[pixel * 3 + 1], this.colors[pixel * 3 + 2]], openness);
    });
  }

  /** RGBA bytes of the surface's tilt along x and y, about a middle grey. */
  tiltBytes(): Uint8Array {
    const heights = blur(this.heights, 1);
    const tilt = (drop: number): number => 0.5 + 0.5 * Math.tanh(drop * 0.45);
    return toBytes((x, y) => [
      tilt(heights[pixelAt(x - 1, y)] - heights[pixelAt(x + 1, y)]),
      tilt(heights[pixelAt(x, y - 1)] - heights[pixelAt(x, y + 1)]),
      0.5,
    ]);
  }

  private put(pixel: number, { color, height }: Sample): void {
    this.colors.set(color, pixel * 3);
    this.heights[pixel] = height;
  }
}

function blur(values: Float32Array, radius: number): Float32Array {
  const along = (source: Float32Array, dx: number, dy: number): Float32Array =>
    source.map((_, pixel) => {
      const [x, y] = [pixel % SIZE, Math.floor(pixel / SIZE)];
      let sum = 0;
      for (let k = -radius; k <= radius; k++) sum += source[pixelAt(x + k * dx, y + k * dy)];
      return sum / (2 * radius + 1);
    });
  return along(along(values, 1, 0), 0, 1);
}

function toBytes(colorAt: (x: number, y: number) => Rgb): Uint8Array {
  const bytes = new Uint8ClampedArray(SIZE * SIZE * 4).fill(255);
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) bytes.set(shade(colorAt(x, y), 255), pixelAt(x, y) * 4);
  }
  return new Uint8Array(bytes.buffer);
}
