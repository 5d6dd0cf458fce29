// A glTF file that needs both of the level reader's peers, on whichever versions are installed.
import assert from 'node:assert/strict';
import { mergeMeshes, readLevel } from '@engine/math/levels';

const floats = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, /* Where the two instances stand: */ 0, 0, 5, 0, 0, 7);
const file = {
  asset: { version: '2.0' },
  extensionsUsed: ['EXT_mesh_gpu_instancing'],
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } } }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [3, 2].map((count, i) => ({
    bufferView: 0,
    byteOffset: 36 * i,
    componentType: 5126,
    type: 'VEC3',
    count,
  })),
  bufferViews: [{ buffer: 0, byteLength: floats.byteLength }],
  buffers: [
    {
      byteLength: floats.byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(floats.buffer).toString('base64')}`,
    },
  ],
};
const { meshes } = await readLevel(new TextEncoder().encode(JSON.stringify(file)), { name: 'two.gltf' });
assert.deepEqual([...mergeMeshes(meshes).positions.filter((_, i) => i % 3 === 2)], [5, 5, 5, 7, 7, 7]);
