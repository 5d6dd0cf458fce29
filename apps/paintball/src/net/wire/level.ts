import { EngineError, weldMesh } from '@engine/math';
import { MOST_PARTS, type Arena, type Part } from '../../sim/arena/arena';
import { Reader, Writer, malformed } from './bytes';

/** The largest level that can be played online. */
export const ONLINE_LEVEL = { triangles: 200_000, bytes: 10_000_000, metres: 100_000 } as const;
const LONGEST_NAME = 64;
const NO_COLOR = -1;

/**
 * The triangles and colours of a dropped level, in metres with Y up. Every player's collision comes out the same from
 * them. Its images stay with the host.
 */
export function encodeLevel({ name, surfaces, mesh }: Arena): Uint8Array {
  const triangles = mesh.indices.length / 3;
  if (triangles > ONLINE_LEVEL.triangles) {
    throw new EngineError(
      'LEVEL_TOO_LARGE',
      `"${name}" has ${triangles} triangles, and online play takes ${ONLINE_LEVEL.triangles}. Simplify it, or play it offline.`,
    );
  }
  const writer = new Writer().text(name.slice(0, LONGEST_NAME)).int(surfaces.length);
  for (const surface of surfaces) {
    const { positions, indices } = weldMesh(surface);
    writer
      .int(surface.color ?? NO_COLOR)
      .int(positions.length / 3)
      .int(indices.length / 3);
    for (const coordinate of positions) writer.float32(coordinate);
    indices.forEach((index, corner) => writer.int(index - (corner > 0 ? indices[corner - 1] : 0)));
  }
  return writer.finish();
}

/** Reads what `encodeLevel` wrote, and trusts none of it. */
export function decodeLevel(bytes: Uint8Array): { name: string; parts: Part[] } {
  const reader = new Reader(bytes);
  const name = reader.text(4 * LONGEST_NAME);
  let trianglesLeft: number = ONLINE_LEVEL.triangles;
  const parts = Array.from({ length: reader.count(MOST_PARTS) }, (): Part => {
    const color = reader.int();
    const vertices = reader.count(3 * trianglesLeft);
    const triangles = reader.count(trianglesLeft);
    trianglesLeft -= triangles;
    const positions = new Float32Array(3 * vertices).map(() => reader.float32());
    let index = 0;
    const indices = new Uint32Array(3 * triangles).map(() => (index += reader.int()));
    if (!positions.every((value) => Math.abs(value) <= ONLINE_LEVEL.metres))
      throw malformed('the level reaches beyond 100 km');
    if (!indices.every((vertex) => vertex < vertices)) throw malformed('a triangle of the level has no such corner');
    return { material: 'plain', color: color < 0 ? undefined : color & 0xffffff, positions, indices };
  });
  if (trianglesLeft === ONLINE_LEVEL.triangles) throw malformed('the level has no triangles');
  return { name, parts };
}
