// Writes a grid of so many squares a side as ASE in a fresh process, and drops the pieces.
import { writeAsePieces } from '@engine/ase-loader';
import { now, peakBytes } from './process.mjs';

const side = Number(process.argv[2]);
const vertices = (side + 1) ** 2;
const corners = [0, 1, side + 2, 0, side + 2, side + 1];
const indices = new Uint32Array(6 * side * side).map((_, i) => {
  const square = Math.floor(i / 6);
  return square + Math.floor(square / side) + corners[i % 6];
});
const mesh = {
  positions: new Float32Array(vertices * 3).map((_, i) => 100 * Math.sin(i)),
  normals: new Float32Array(vertices * 3).map((_, i) => Math.cos(i)),
  uvs: [{ channel: 1, values: new Float32Array(vertices * 2).map((_, i) => i / vertices / 2) }],
  indices,
  parts: [{ start: 0, count: indices.length }],
};
const worldMatrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const before = process.memoryUsage.rss();
const start = now();
let size = 0;
for (const piece of writeAsePieces({ nodes: [{ name: 'grid', kind: 'mesh', parent: -1, worldMatrix, mesh }] }))
  size += piece.length;
console.log(
  JSON.stringify({ milliseconds: now() - start, triangles: indices.length / 3, bytes: peakBytes() - before, size }),
);
