import { EngineError } from '@engine/math';
import { refuseOtherFormats } from '../read/identify';
import { checkScale, toBytes, type ReadOptions } from '../read/input';
import { createNameDecoder } from '../read/names';
import { Report } from '../read/report';
import type { MaterialData } from '../scene/material';
import type { NodeData, SceneData } from '../scene/types';
import { Chunk } from './chunks';
import { readMaterial } from './materials';
import { readMeshNode } from './mesh';

const EDITOR = 0x3d3d;
const OBJECT = 0x4000;
const TRIANGLE_MESH = 0x4100;
const MATERIAL = 0xafff;
const KEYFRAMER = 0xb000;
const MESH_NODE = 0xb002;
const NODE_HEADER = 0xb010;
const TRANSFORM_TRACKS = [0xb020, 0xb021, 0xb022];

/**
 * Reads the meshes and materials of a 3D Studio `.3ds` file, Y up, where the file stores them. Keyframes are not read.
 * @example const { nodes, materials } = parse3ds(bytes);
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
  for (const section of sections()) {
    if (section.id === KEYFRAMER) warnOfKeyframes(section);
    for (const chunk of section.id === EDITOR ? section.children() : []) {
      if (chunk.id === MATERIAL) materials.push(readMaterial(chunk));
      else if (chunk.id === OBJECT) report.limit('nodes', objects.push(chunk), chunk.offset);
    }
  }
  const byName = new Map(materials.map((material) => [material.name, material]));
  const nodes: NodeData[] = [];
  for (const object of objects) {
    const name = object.name();
    for (const chunk of object.children()) {
      if (chunk.id === TRIANGLE_MESH)
        report.limit('nodes', nodes.push(readMeshNode(chunk, name, byName, factor)), chunk.offset);
    }
  }
  const warnings = report.finish();
  const damage = warnings.find(({ code }) => code === 'TRUNCATED' || code === 'BAD_CHUNK');
  if (nodes.some(({ mesh }) => mesh) || (!damage && view.getUint32(2, true) <= bytes.length))
    return { nodes, materials, clips: [], warnings };
  throw report.error(
    'TRUNCATED',
    bytes.length,
    'The file is cut short or damaged before its first triangle. Export or download it again.',
  );
}

/** Says when the keyframer moves a mesh or places it twice, as the result then lacks something. */
function warnOfKeyframes(keyframer: Chunk): void {
  const placed = new Set<string>();
  const matters = (chunk: Chunk): boolean => {
    if (chunk.id === NODE_HEADER) {
      const name = chunk.name();
      return name !== '$$$DUMMY' && placed.size === placed.add(name).size;
    }
    if (!TRANSFORM_TRACKS.includes(chunk.id)) return false;
    // Flags and two unused words come before the number of keys.
    const [, , , keys] = [chunk.uint16(), chunk.int32(), chunk.int32(), chunk.int32()];
    return keys > 1;
  };
  for (const node of keyframer.children()) {
    for (const chunk of node.id === MESH_NODE ? node.children() : []) {
      if (!matters(chunk)) continue;
      const text = 'Keyframes move or copy meshes here, and are not read. Export as ASE to keep them.';
      return keyframer.file.report.warn('NOT_READ', chunk.offset, text);
    }
  }
}
