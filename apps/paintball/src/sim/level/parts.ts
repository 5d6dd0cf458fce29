import { clamp } from '@engine/math';
import { MOST_PARTS, type Part } from '../arena/arena';
import { joinTriangles, type Triangles } from '../triangles';

/** One mesh of a level's file. */
export interface Piece extends Triangles, Pick<Part, 'color'> {
  /** Pieces that wear the same image share this array. */
  image?: Uint8Array;
  uvs?: Float32Array;
}

/** Red, green and blue from 0 to 1, as 0xRRGGBB. */
export function packColor(parts: readonly number[]): number {
  return parts.reduce((packed, part) => (packed << 8) | Math.round(255 * clamp(part, 0, 1)), 0);
}

/** Joins the pieces that look alike, and lists their images. Past `MOST_PARTS` looks, the rest are plain. */
export function gatherParts(pieces: readonly Piece[]): { parts: Part[]; images: Uint8Array[] } {
  const images: Uint8Array[] = [];
  const groups = new Map<string, Piece[]>();
  const lookOf = ({ color, image }: Piece): string =>
    `${color} ${image && (images.includes(image) ? images.indexOf(image) : images.length)}`;

  for (let piece of pieces) {
    if (!piece.uvs) piece = { ...piece, image: undefined };
    if (groups.size >= MOST_PARTS - 1 && !groups.has(lookOf(piece)))
      piece = { ...piece, color: undefined, image: undefined };
    if (piece.image && !images.includes(piece.image)) images.push(piece.image);
    const look = lookOf(piece);
    if (!groups.get(look)?.push(piece)) groups.set(look, [piece]);
  }

  const parts = [...groups.values()].map((group) => {
    const [{ color, image }] = group;
    const part: Part = { material: 'plain', color, ...joinTriangles(group) };
    if (image) part.skin = { image: images.indexOf(image), uvs: joinUvs(group, part) };
    return part;
  });
  return { parts, images };
}

function joinUvs(pieces: readonly Piece[], joined: Triangles): Float32Array {
  const all = new Float32Array((joined.positions.length / 3) * 2);
  let at = 0;
  for (const { uvs = [] } of pieces) {
    all.set(uvs, at);
    at += uvs.length;
  }
  return all;
}
