import { EngineError } from '@engine/math';
import { decodeText } from '@engine/math/file';
import { readLevel } from '@engine/math/levels';
import type { Part } from '../arena/arena';
import { joinTriangles, type Triangles } from '../triangles';

/** A level as its file has it, in the file's units and axes. */
export interface LevelFile {
  name: string;
  parts: Part[];
}

/** The most triangles that a level may have. */
const MAX_TRIANGLES = 500_000;
/** Further materials share the last part, which bounds the draw calls. */
const MAX_MATERIALS = 32;

/** Reads an `.obj`, `.glb` or `.ase` level. What it throws has a message fit for the player. */
export async function readLevelFile(name: string, file: Uint8Array | ArrayBuffer): Promise<LevelFile> {
  const bytes = file instanceof Uint8Array ? file : new Uint8Array(file);
  const isAse = /\.ase$/i.test(name) || decodeText(bytes.subarray(0, 512)).includes('*3DSMAX_ASCIIEXPORT');
  const meshes = isAse ? await readAse(name, bytes) : (await readLevel(bytes, { name })).meshes;

  const triangles = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  if (triangles === 0) throw new EngineError('LEVEL_EMPTY', `"${name}" holds no triangles. Export it with its meshes.`);
  if (triangles > MAX_TRIANGLES) {
    throw new EngineError(
      'LEVEL_TOO_LARGE',
      `"${name}" has ${triangles} triangles, and the game takes ${MAX_TRIANGLES}. Simplify it, or export a part of it.`,
    );
  }
  const groups = new Map<string, Triangles[]>();
  for (const mesh of meshes) {
    const named = mesh.material?.name ?? '';
    const material = groups.has(named) || groups.size < MAX_MATERIALS - 1 ? named : '';
    const group = groups.get(material) ?? [];
    groups.set(material, group);
    group.push(mesh);
  }
  return { name, parts: [...groups].map(([material, group]) => ({ material, ...joinTriangles(group) })) };
}

async function readAse(name: string, bytes: Uint8Array): Promise<(Triangles & { material?: { name: string } })[]> {
  const { parseAse, worldMeshes } = await import('@engine/ase-loader');
  try {
    return worldMeshes(parseAse(bytes));
  } catch (cause) {
    if (!(cause instanceof EngineError)) throw cause;
    throw new EngineError(cause.code, `"${name}" cannot be read. ${cause.message}`, { cause });
  }
}
