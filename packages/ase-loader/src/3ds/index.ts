import { EngineError } from '@engine/math';
import { refuseOtherFormats } from '../read/identify';
import { checkScale, toBytes, type ReadOptions } from '../read/input';
import { createNameDecoder } from '../read/names';
import { Report } from '../read/report';
import type { MaterialData } from '../scene/material';
import type { SceneData } from '../scene/types';
import { Chunk } from './chunks';
import { readKeyframer, type Keyframer } from './keyframer';
import { readMaterial } from './materials';
import { readMesh, type StoredMesh } from './mesh';
import { buildScene } from './scene';

const EDITOR = 0x3d3d;
const OBJECT = 0x4000;
const TRIANGLE_MESH = 0x4100;
const MATERIAL = 0xafff;
const KEYFRAMER = 0xb000;

/**
 * Reads a 3D Studio `.3ds` file, Y up: its meshes and materials, its hierarchy, the copies of a mesh, and its animation.
 * @example const { nodes, materials, clips } = parse3ds(bytes);
 */
export function parse3ds(content: ArrayBuffer | ArrayBufferView, options: ReadOptions = {}): SceneData {
  const { scale, encoding } = options;
  const factor = checkScale(scale);
  const bytes = toBytes(content);
  if (!refuseOtherFormats(bytes, '3ds')) {
    const message = 'This is not a 3DS file: it does not open with the chunk 0x4D4D. Export it as 3D Studio (*.3DS).';
    throw new EngineError('WRONG_FORMAT', message);
  }
  const report = new Report();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const file = { bytes, view, report, decodeName: createNameDecoder(encoding, report) };
  // The outermost length is often wrong, so the file's own is used.
  const sections = (): Generator<Chunk> => new Chunk(file, 0, 0, bytes.length).children();

  // Materials can come after the meshes that use them.
  const materials: MaterialData[] = [];
  const objects: Chunk[] = [];
  const keyframer: Keyframer = { nodes: [], firstFrame: 0, lastFrame: 0 };
  for (const section of sections()) {
    if (section.id === KEYFRAMER) readKeyframer(section, keyframer);
    for (const chunk of section.id === EDITOR ? section.children() : []) {
      if (chunk.id === MATERIAL) materials.push(readMaterial(chunk));
      else if (chunk.id === OBJECT) report.limit('nodes', objects.push(chunk), chunk.offset);
    }
  }
  const byName = new Map(materials.map((material) => [material.name, material]));
  const meshes: StoredMesh[] = [];
  for (const object of objects) {
    const name = object.name();
    for (const chunk of object.children()) {
      if (chunk.id === TRIANGLE_MESH) report.limit('nodes', meshes.push(readMesh(chunk, name, byName)), chunk.offset);
    }
  }
  const scene = buildScene(meshes, keyframer, factor, report);
  const warnings = report.finish();
  const damage = warnings.find(({ code }) => code === 'TRUNCATED' || code === 'BAD_CHUNK');
  if (scene.nodes.some(({ mesh }) => mesh) || (!damage && view.getUint32(2, true) <= bytes.length))
    return { ...scene, materials, warnings };
  throw report.error(
    'TRUNCATED',
    bytes.length,
    'The file is cut short or damaged before its first triangle. Export or download it again.',
  );
}
