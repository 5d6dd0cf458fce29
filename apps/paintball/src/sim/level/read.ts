import { EngineError } from '@engine/math';
import { decodeText } from '@engine/math/file';
import { readLevel, type UpAxis } from '@engine/math/levels';
import type { Part } from '../arena/arena';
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

interface Content {
  pieces: Piece[];
  warnings: string[];
}

const MOST_TRIANGLES = 500_000;

/** Reads an `.obj`, `.glb` or `.ase` level. What it throws has a message fit for the player. */
export async function readLevelFile(name: string, bytes: Uint8Array): Promise<LevelFile> {
  const isAse = /\.ase$/i.test(name) || decodeText(bytes.subarray(0, 512)).includes('*3DSMAX_ASCIIEXPORT');
  const { pieces, warnings } = await (isAse ? readAse : readObjOrGltf)(name, bytes);

  const triangles = pieces.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  if (triangles === 0) throw new EngineError('LEVEL_EMPTY', `"${name}" holds no triangles. Export it with its meshes.`);
  if (triangles > MOST_TRIANGLES) {
    throw new EngineError(
      'LEVEL_TOO_LARGE',
      `"${name}" has ${triangles} triangles, and the game takes ${MOST_TRIANGLES}. Simplify it, or export a part of it.`,
    );
  }
  return { name, ...gatherParts(pieces), usualUp: isAse ? 'z' : 'y', warnings };
}

async function readObjOrGltf(name: string, bytes: Uint8Array): Promise<Content> {
  const { meshes, warnings } = await readLevel(bytes, { name });
  const pieces = meshes.map(({ positions, indices, uvs, material }): Piece => {
    // glTF's colours are linear, and the game lights what the screen shows.
    const color = material?.color && packColor(material.color.map((part) => part ** (1 / 2.2)));
    return { positions, indices, uvs, color, image: material?.texture?.bytes };
  });
  return { pieces, warnings };
}

async function readAse(name: string, bytes: Uint8Array): Promise<Content> {
  const { parseAse, worldMeshes } = await import('@engine/ase-loader');
  try {
    const pieces = worldMeshes(parseAse(bytes)).map(({ positions, indices, material, color: { r, g, b } }): Piece => {
      // A map, which is in another file, replaces the colour, so exporters leave any value under it.
      return {
        positions: toFileAxes(positions),
        indices,
        color: material && !material.maps.diffuse ? packColor([r, g, b]) : undefined,
      };
    });
    return { pieces, warnings: [] };
  } catch (cause) {
    if (!(cause instanceof EngineError)) throw cause;
    throw new EngineError(cause.code, `"${name}" cannot be read. ${cause.message}`, { cause });
  }
}

/** The reader turns 3ds Max's Z-up axes to Y up. The player is told of the file's own, so that is undone. */
function toFileAxes(positions: Float32Array): Float32Array {
  return positions.map((value, i) => (i % 3 === 0 ? value : i % 3 === 1 ? -positions[i + 1] : positions[i - 1]));
}
