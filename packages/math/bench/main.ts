import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import * as three from 'three';
import { mergeVertices } from 'three/examples/jsm/utils/BufferGeometryUtils.js';
import { mat4d, quatd, vec3d } from 'wgpu-matrix';
import * as math from '@engine/math';
import { compare, report } from '@engine/test-kit/bench';
import { hasCorpus, loadLevel } from '@engine/test-kit/corpus';

const CALLS = 1_000_000;
const random = math.createRandom(1);
const direction = () => math.randomDirection(random, math.createVec3());
const inputs = Array.from({ length: 256 }, () => {
  const v = direction();
  const q = math.quatFromAxisAngle(direction(), 6 * random(), math.createQuat());
  return { v, q, m: math.composeMat4(v, q, math.createVec3(1, 2, 3), math.createMat4()) };
});
const convert = (toVector, toQuat, toMatrix) => ({
  v: inputs.map(({ v }) => toVector(v.x, v.y, v.z)),
  q: inputs.map(({ q }) => toQuat(q.x, q.y, q.z, q.w)),
  m: inputs.map(({ m }) => toMatrix(m)),
  point: toVector(0.5, 0.5, 0.5),
  turn: toQuat(0.5, 0.5, 0.5, 0.5),
  matrix: toMatrix(inputs[0].m),
});
const a = convert(math.createVec3, math.createQuat, (m) => m.slice());
const b = convert(
  (...v) => new Vector3(...v),
  (...q) => new Quaternion(...q),
  (m) => Matrix.FromArray(m),
);
const t = convert(
  (...v) => new three.Vector3(...v),
  (...q) => new three.Quaternion(...q),
  (m) => new three.Matrix4().fromArray(m),
);
const w = convert(vec3d.create, quatd.create, (m) => m.slice());

const OPERATIONS = {
  'multiply matrices': [
    (i) => math.multiplyMat4(a.m[i], a.m[255 - i], a.matrix),
    (i) => b.m[255 - i].multiplyToRef(b.m[i], b.matrix),
    (i) => t.matrix.multiplyMatrices(t.m[i], t.m[255 - i]),
    (i) => mat4d.multiply(w.m[i], w.m[255 - i], w.matrix),
  ],
  'invert a matrix': [
    (i) => math.invertMat4(a.m[i], a.matrix),
    (i) => b.m[i].invertToRef(b.matrix),
    (i) => t.matrix.copy(t.m[i]).invert(),
    (i) => mat4d.inverse(w.m[i], w.matrix),
  ],
  'transform a point': [
    (i) => math.transformPoint(a.m[i], a.v[i], a.point),
    (i) => Vector3.TransformCoordinatesToRef(b.v[i], b.m[i], b.point),
    (i) => t.point.copy(t.v[i]).applyMatrix4(t.m[i]),
    (i) => vec3d.transformMat4(w.v[i], w.m[i], w.point),
  ],
  slerp: [
    (i) => math.slerpQuat(a.q[i], a.q[255 - i], 0.3, a.turn),
    (i) => Quaternion.SlerpToRef(b.q[i], b.q[255 - i], 0.3, b.turn),
    (i) => t.turn.slerpQuaternions(t.q[i], t.q[255 - i], 0.3),
    (i) => quatd.slerp(w.q[i], w.q[255 - i], 0.3, w.turn),
  ],
};

const names = ['ours', 'Babylon', 'three.js', 'wgpu-matrix'];
const rows = [];
for (const [operation, calls] of Object.entries(OPERATIONS)) {
  const loops = calls.map((call, k) => [
    names[k],
    () => {
      for (let i = 0; i < CALLS; i++) call(i & 255);
    },
  ]);
  const times = await compare(Object.fromEntries(loops), { rounds: 7, warmups: 2 });
  rows.push([operation, ...names.map((name) => (times[name] * 1e6) / CALLS)]);
}
await report('math', {
  title: 'Algebra',
  method:
    'Nanoseconds a call, over 256 inputs, each library on its own types and writing into a kept result. The same loop calls all four, and its cost is included. Medians of seven interleaved rounds.',
  columns: ['operation', ...names],
  rows,
  chart: { columns: names, better: 'lower' },
  peers: ['@babylonjs/core', 'three', 'wgpu-matrix'],
});

if (hasCorpus()) {
  const welds = [];
  for (const name of ['dungeon', 'oacmpdm1']) {
    const positions = new Float32Array(
      math.meshToPolygons(await loadLevel(name)).flatMap((triangle) => triangle.positions),
    );
    const geometry = new three.BufferGeometry().setAttribute('position', new three.BufferAttribute(positions, 3));
    const times = await compare({
      ours: () => math.weldMesh({ positions }, { tolerance: 1e-4 }),
      three: () => mergeVertices(geometry, 1e-4),
    });
    welds.push([name, positions.length / 3, times.ours, times.three, times.three / times.ours]);
  }
  await report('math', {
    title: 'Welding',
    method:
      "A level's loose triangles welded to 0.1 mm, beside `mergeVertices`, which rounds to a grid and so can miss close pairs. Medians of five interleaved rounds.",
    columns: ['level', 'vertices', 'ours, ms', 'three.js, ms', '× faster'],
    rows: welds,
    peers: ['three'],
  });
}
