import { stableCos, stableSin } from '@engine/math';
import type { Part } from './arena';

/** A corner, as x, y, z. */
export type Corner = readonly [number, number, number];

/** One level of a turned shape: its height, and its distance from the axis to a face. */
export type Ring = readonly [height: number, radius: number];

/** Gathers convex faces by material. */
export class Modeller {
  private readonly materials = new Map<string, { positions: number[]; indices: number[] }>();

  /** Adds a convex face, counter-clockwise as seen from its front. */
  face(material: string, corners: readonly Corner[]): void {
    const part = this.materials.get(material) ?? { positions: [], indices: [] };
    this.materials.set(material, part);
    const first = part.positions.length / 3;
    part.positions.push(...corners.flat());
    for (let i = 2; i < corners.length; i++) part.indices.push(first, first + i - 1, first + i);
  }

  /** Adds a closed shape through outlines that run from bottom to top, each counter-clockwise from above. */
  loft(material: string, outlines: readonly Corner[][]): void {
    this.face(material, outlines[0].toReversed());
    for (let level = 1; level < outlines.length; level++) {
      const [below, above] = [outlines[level - 1], outlines[level]];
      below.forEach((corner, i) => {
        const next = (i + 1) % below.length;
        this.face(material, [corner, below[next], above[next], above[i]]);
      });
    }
    this.face(material, outlines[outlines.length - 1]);
  }

  /** Adds a box round (x, z), from height `bottom` to `top`. A bevel cuts its top edges. */
  box(
    material: string,
    x: number,
    z: number,
    width: number,
    depth: number,
    bottom: number,
    top: number,
    bevel = 0,
  ): void {
    const outline = (y: number, inset: number): Corner[] => {
      const [dx, dz] = [width / 2 - inset, depth / 2 - inset];
      return [
        [x - dx, y, z - dz],
        [x - dx, y, z + dz],
        [x + dx, y, z + dz],
        [x + dx, y, z - dz],
      ];
    };
    this.loft(material, [outline(bottom, 0), outline(top - bevel, 0), ...(bevel > 0 ? [outline(top, bevel)] : [])]);
  }

  /** Adds a shape turned round the vertical through (x, z). */
  turned(material: string, x: number, z: number, sides: number, rings: readonly Ring[]): void {
    const outline = ([y, radius]: Ring): Corner[] =>
      Array.from({ length: sides }, (_, i) => {
        const angle = (2 * Math.PI * (i + 0.5)) / sides;
        const reach = radius / stableCos(Math.PI / sides);
        return [x + reach * stableSin(angle), y, z + reach * stableCos(angle)];
      });
    this.loft(material, rings.map(outline));
  }

  /** What has been added. */
  parts(): Part[] {
    return [...this.materials].map(([material, { positions, indices }]) => ({
      material,
      positions: Float32Array.from(positions),
      indices: Uint32Array.from(indices),
    }));
  }
}
