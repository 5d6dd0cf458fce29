import { readLevel, type LevelMesh, type LevelSource, type UpAxis } from '@engine/math/levels';
import type { Part } from '../arena/arena';
import { MOST_LEVEL_BYTES, MOST_LEVEL_TRIANGLES } from './limits';
import { gatherParts, packColor, type Piece } from './parts';

/** A level as its file has it, in the file's units and axes. */
export interface LevelFile {
  name: string;
  parts: Part[];
  /** The axis that points up in most files of its format. */
  usualUp: UpAxis;
  /** The encoded images that the parts wear. */
  images: Uint8Array[];
  /** What was left out, in words for the player. */
  warnings: string[];
}

/** Reads a level in any format that the engine knows. What it throws has a message fit for the player. */
export async function readLevelFile(name: string, source: LevelSource): Promise<LevelFile> {
  let usualUp = 'y' as UpAxis;
  const level = await readLevel(source, {
    name,
    maxTriangles: MOST_LEVEL_TRIANGLES,
    maxBytes: MOST_LEVEL_BYTES,
    readModel: async (file) => {
      if (file.format !== 'x') usualUp = 'z';
      return (await import('@engine/ase-loader/level')).readModelLevel(file);
    },
  });
  const { meshes, warnings } = level;
  const pieces = meshes.map((mesh) => toPiece(mesh, usualUp));
  if (meshes.some(({ material }) => material?.seeThrough))
    warnings.push('Its glass and cut-outs are drawn solid, since they stop paint like any wall.');
  if (meshes.some(({ colors }) => colors?.some((value, i) => Math.abs(value - colors[i % 4]) > 0.05)))
    warnings.push("Its vertex colours are shown as each mesh's average. Bake them into an image to keep their detail.");
  return { name: (level.name ?? name).split('/').at(-1) ?? name, ...gatherParts(pieces), usualUp, warnings };
}

function toPiece({ positions, indices, uvs, colors, material }: LevelMesh, up: UpAxis): Piece {
  const linear = colors ? (material?.color ?? [1, 1, 1]).map((part, i) => part * meanOf(colors, i)) : material?.color;
  return {
    positions: up === 'z' ? toZUp(positions) : positions,
    indices,
    uvs,
    // The reader's colours are linear, and the game lights what the screen shows.
    color: linear && packColor(linear.map((part) => part ** (1 / 2.2))),
    image: material?.texture?.bytes,
  };
}

function meanOf(colors: Float32Array, channel: number): number {
  let sum = 0;
  for (let i = channel; i < colors.length; i += 4) sum += colors[i];
  return sum / (colors.length / 4);
}

/** The reader turns 3ds Max's axes to Y up. The player is told of the file's own, so that is undone. */
function toZUp(positions: Float32Array): Float32Array {
  return positions.map((value, i) => (i % 3 === 0 ? value : i % 3 === 1 ? -positions[i + 1] : positions[i - 1]));
}
