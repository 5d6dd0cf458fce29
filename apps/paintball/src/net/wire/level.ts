import { EngineError, weldMesh } from '@engine/math';
import { MOST_PARTS, type Arena, type Part } from '../../sim/arena/arena';
import { Reader, Writer, malformed } from './bytes';

/** The largest level that can be played online. Its triangles take 16 MB at worst, which leaves room for its images. */
export const ONLINE_LEVEL = { triangles: 200_000, bytes: 24_000_000, imageBytes: 8_000_000, metres: 100_000 } as const;
const LONGEST_NAME = 64;
const NONE = -1;

/** A dropped level as it crosses the network. */
export interface SharedLevel {
  name: string;
  parts: Part[];
  /** The encoded images that the parts wear. The server passes them on, and never decodes one. */
  images: Uint8Array[];
}

/** A dropped level, in metres with Y up. Every player's collision comes out the same from it, and so does its look. */
export function encodeLevel({ name, surfaces, mesh }: Arena, images: readonly Uint8Array[] = []): Uint8Array {
  const tooLarge = (has: string, most: number): EngineError =>
    new EngineError(
      'LEVEL_TOO_LARGE',
      `"${name}" has ${has}, and online play takes ${most}. Simplify it, or play it offline.`,
    );
  const triangles = mesh.indices.length / 3;
  if (triangles > ONLINE_LEVEL.triangles) throw tooLarge(`${triangles} triangles`, ONLINE_LEVEL.triangles);
  const writer = new Writer().text(name.slice(0, LONGEST_NAME)).int(images.length);
  for (const image of images) writer.int(image.length).raw(image);
  writer.int(surfaces.length);
  for (const surface of surfaces) {
    const { positions, indices } = weldMesh(surface);
    const skin = surface.skin && surface.skin.image < images.length ? surface.skin : undefined;
    writer
      .int(surface.color ?? NONE)
      .int(skin?.image ?? NONE)
      .int(positions.length / 3)
      .int(indices.length / 3);
    for (const coordinate of positions) writer.float32(coordinate);
    indices.forEach((index, corner) => writer.int(index - (corner > 0 ? indices[corner - 1] : 0)));
    // A surface has a vertex for each corner, and so do its uvs.
    for (const uv of skin?.uvs ?? []) writer.float32(uv);
  }
  const bytes = writer.finish();
  if (bytes.length > ONLINE_LEVEL.bytes) throw tooLarge(`${bytes.length} bytes`, ONLINE_LEVEL.bytes);
  return bytes;
}

/** Reads what `encodeLevel` wrote, and trusts none of it. */
export function decodeLevel(bytes: Uint8Array): SharedLevel {
  const reader = new Reader(bytes);
  const name = reader.text(4 * LONGEST_NAME);
  const images = Array.from({ length: reader.count(MOST_PARTS) }, () => reader.raw(reader.count()));
  let trianglesLeft: number = ONLINE_LEVEL.triangles;
  const parts = Array.from({ length: reader.count(MOST_PARTS) }, (): Part => {
    const [color, image] = [reader.int(), reader.int()];
    const vertices = reader.count(3 * trianglesLeft);
    const triangles = reader.count(trianglesLeft);
    trianglesLeft -= triangles;
    const positions = new Float32Array(3 * vertices).map(() => reader.float32());
    let index = 0;
    const indices = new Uint32Array(3 * triangles).map(() => (index += reader.int()));
    if (!positions.every((value) => Math.abs(value) <= ONLINE_LEVEL.metres))
      throw malformed('the level reaches beyond 100 km');
    if (!indices.every((vertex) => vertex < vertices)) throw malformed('a triangle of the level has no such corner');
    if (image >= images.length) throw malformed('a part of the level has no such image');
    const part = { material: 'plain', color: color < 0 ? undefined : color & 0xffffff, positions, indices };
    if (image < 0) return part;
    return {
      ...part,
      positions: new Float32Array(9 * triangles).map((_, i) => positions[3 * indices[Math.floor(i / 3)] + (i % 3)]),
      indices: indices.map((_, corner) => corner),
      skin: { image, uvs: new Float32Array(6 * triangles).map(() => reader.float32()) },
    };
  });
  if (trianglesLeft === ONLINE_LEVEL.triangles) throw malformed('the level has no triangles');
  return { name, parts, images };
}
