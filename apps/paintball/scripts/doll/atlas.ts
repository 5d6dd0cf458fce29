import { crc32, deflateSync } from 'node:zlib';
import { clamp } from '@engine/math';
import type { Finish } from './finishes';

const CELLS = 8;
const CELL = 64;
const SIZE = CELLS * CELL;
/** Texels round each cell that repeat its edge, so that filtering does not reach its neighbours. */
const MARGIN = 4;

/** One image with a square cell for each solid. */
export class Atlas {
  private readonly finishes: Finish[] = [];

  /** Gives a solid the next cell, and moves its UVs there. */
  place(finish: Finish, uvs: number[]): number[] {
    const cell = this.finishes.push(finish) - 1;
    if (cell >= CELLS * CELLS) throw new Error('The doll has more solids than its atlas has cells. Raise CELLS.');
    const corner = [cell % CELLS, Math.floor(cell / CELLS)];
    return uvs.map((value, i) => (corner[i % 2] * CELL + MARGIN + value * (CELL - 2 * MARGIN)) / SIZE);
  }

  toPng(): Buffer {
    // Each row opens with its filter, which is 0 for none.
    const rowBytes = 1 + SIZE * 3;
    const rows = Buffer.alloc(rowBytes * SIZE);
    const across = (texel: number): number => clamp(((texel % CELL) + 0.5 - MARGIN) / (CELL - 2 * MARGIN), 0, 1);
    for (let y = 0; y < SIZE; y++) {
      for (let x = 0; x < SIZE; x++) {
        const color = this.finishes[Math.floor(y / CELL) * CELLS + Math.floor(x / CELL)]?.(across(x), across(y)) ?? [];
        rows.set(
          color.map((part) => Math.round(part * 255)),
          (SIZE - 1 - y) * rowBytes + 1 + x * 3,
        );
      }
    }
    const header = Buffer.concat([uint32(SIZE), uint32(SIZE), Buffer.from([8, 2, 0, 0, 0])]);
    const chunks = [chunk('IHDR', header), chunk('IDAT', deflateSync(rows)), chunk('IEND', Buffer.alloc(0))];
    return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]);
  }
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}
