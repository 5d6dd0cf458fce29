import * as math from '@engine/math';
import { packFile, unpackFile } from '@engine/math/file';
import { mergeMeshes, readLevel } from '@engine/math/levels';

// #region camera
const view = math.lookAtMat4({ x: 0, y: 2, z: 5 }, { x: 0, y: 0, z: 0 }, { x: 0, y: 1, z: 0 }, math.createMat4());
const lens = math.perspectiveMat4({ fieldOfView: 1, aspect: 16 / 9, near: 0.1, far: Infinity }, math.createMat4());
const frustum = math.frustumFromMat4(math.multiplyMat4(lens, view, lens), math.createFrustum());
console.log(math.frustumTouchesSphere(frustum, { x: 0, y: 0, z: -1000 }, 1)); // true
// #endregion camera

// #region level
const { meshes, warnings } = await readLevel('v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4', { name: 'floor.obj' });
const level = mergeMeshes(meshes); // { positions, indices }, as every package takes it
// #endregion level

// #region edges
const edges = math.findEdges(math.weldMesh(level, { tolerance: 0.001 }));
let open = 0;
for (let edge = 0; edge < edges.count; edge++) if (edges.firstSide[edge + 1] - edges.firstSide[edge] === 1) open++;
// #endregion edges

// #region file
const format = { kind: 'terrain', version: 1 };
const bytes = packFile(format, { meta: { width: 2 }, arrays: { heights: Float32Array.of(1, 2) } }, { compress: true });
const { meta, arrays } = unpackFile(format, bytes);
// #endregion file

console.log(warnings, open, meta, arrays);
