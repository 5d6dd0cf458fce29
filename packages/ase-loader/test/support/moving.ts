// 3DS and DirectX files that move.
import { Matrix4 } from 'three';
import { chunk, floats, longs, text, words } from './binary';

const STRAIGHT = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** A triangle with three different sides, whose first corner is at `x`. */
export const storedMesh = (name, x = 0, matrix = [...STRAIGHT, 0, 0, 0]) =>
  chunk(
    0x4000,
    text(name),
    chunk(
      0x4100,
      chunk(0x4110, words(3), floats(x, 0, 0, x + 1, 0, 0, x, 1, 2)),
      chunk(0x4160, floats(...matrix)),
      chunk(0x4120, words(1, 0, 1, 2, 0)),
    ),
  );

/** Each key is a frame and its numbers. Those past the value's own are tension, continuity and so on. */
export function track(id, keys, flags = 0) {
  const width = { 0xb021: 4, 0xb024: 1, 0xb029: 0 }[id] ?? 3;
  const rows = keys.flatMap(([frame, ...values]) => [
    longs(frame),
    words((1 << (values.length - width)) - 1),
    floats(...values.slice(width), ...values.slice(0, width)),
  ]);
  return chunk(id, words(flags), longs(0, 0, keys.length), ...rows);
}

export function keyframerNode(id, name, parent, options = {}) {
  const { type = 0xb002, instance, pivot = [0, 0, 0], more = [] } = options;
  const { position = [[0, 0, 0, 0]], rotation = [[0, 0, 0, 0, 1]], scale = [[0, 1, 1, 1]] } = options;
  return chunk(
    type,
    ...(id === undefined ? [] : [chunk(0xb030, words(id))]),
    chunk(0xb010, text(name), words(0, 0, parent)),
    ...(instance ? [chunk(0xb011, text(instance))] : []),
    track(0xb020, position),
    ...(type === 0xb002 ? [chunk(0xb013, floats(...pivot)), track(0xb021, rotation), track(0xb022, scale)] : []),
    ...more,
  );
}

export const file3ds = (meshes, nodes) =>
  chunk(0x4d4d, chunk(2, longs(3)), chunk(0x3d3d, ...meshes), chunk(0xb000, chunk(0xb008, longs(0, 30)), ...nodes));

/** A dummy that drives, a body that was stored turned, two copies of a wheel with a pivot, and a mirrored door. */
// prettier-ignore
export const CART_3DS = file3ds(
  [
    storedMesh('body', 1, [0, 2, 0, -2, 0, 0, 0, 0, 2, 1, 2, 3]),
    storedMesh('wheel', 10, [...STRAIGHT, 5, 0, 0]),
    storedMesh('door', 4, [1, 0, 0, 0, -1, 0, 0, 0, 1, 3, 1, 0]),
  ],
  [
    keyframerNode(0, '$$$DUMMY', -1, { instance: 'cart', position: [[0, 1, 2, 3], [30, 7, 2, 0]] }),
    keyframerNode(1, 'body', 0, { rotation: [[0, 0.5, 0, 0, 1]], scale: [[0, 1, 2, 3], [30, 2, 2, 2]] }),
    keyframerNode(2, 'wheel', 1, { pivot: [5, 0, 1], position: [[0, 2, 0, 0]], rotation: [[0, 0.3, 1, 0, 0], [15, 1, 0, 1, 0], [30, 2, 0, 0, 1]] }),
    keyframerNode(3, 'wheel', 1, { instance: 'rear', pivot: [5, 0, 1], position: [[0, -2, 0, 0]] }),
    keyframerNode(4, 'door', 1, { scale: [[0, 1, -1, 1]], rotation: [[0, 0, 0, 0, 1], [30, 1, 0, 0, 1]] }),
  ],
);

const moved = (x, y, z) => new Matrix4().makeTranslation(x, y, z);
const turned = (axis, angle) => new Matrix4()[`makeRotation${axis}`](angle);
// assimp would read 1,0 as one number with a decimal comma.
const decimals = (values) => values.map((value) => value.toFixed(6)).join();
const numbers = (matrix) => decimals(matrix.elements);
export const frame = (name, matrix, ...content) =>
  `Frame ${name} { FrameTransformMatrix { ${numbers(matrix)};; }\n${content.join('\n')}\n}`;
const weights = (bone, vertices, shares, matrix) =>
  `SkinWeights { "${bone}"; ${vertices.length}; ${vertices}; ${decimals(shares)}; ${numbers(matrix)};; }`;
const strip = (name, ...more) =>
  `Mesh ${name} { 4; 0;0;0;, 1;1;0;, 0;2;1;, 1;4;0;; 2; 3;0,1,2;, 3;2,1,3;;\n${more.join('\n')}\n}`;
/** Each row is a tick and its numbers. */
export const keys = (type, ...rows) =>
  `AnimationKey { ${type}; ${rows.length}; ${rows.map(([tick, ...values]) => `${tick}; ${values.length}; ${decimals(values)};;`).join(', ')}; }`;
const matrixKey = (tick, matrix) => [tick, ...matrix.elements];

/** An arm that was bound straight and stands bent, with two meshes that bind the elbow differently, and a rigid sword. */
export const ARM_FRAME = frame(
  'Arm',
  moved(1, 0, 2),
  frame(
    'Skin',
    moved(0, 0, 1),
    strip(
      'sleeve',
      weights('Shoulder', [0, 1, 2], [1, 0.75, 0.5], moved(0, 0, 0)),
      weights('Elbow', [1, 2, 3], [0.25, 0.5, 1], moved(0, -2, 0)),
    ),
  ),
  frame(
    'Cuff',
    moved(0, 0, 0),
    strip('cuff', weights('Elbow', [0, 1, 2, 3], [1, 1, 1, 1], moved(1, 0, 3).multiply(turned('Y', 1)))),
  ),
  frame(
    'Shoulder',
    turned('Y', 0.4),
    frame('Elbow', moved(0, 2, 0).multiply(turned('X', 1)), frame('Sword', moved(0, 2, 0), strip('blade'))),
  ),
);

export const ARM_SETS = `AnimTicksPerSecond { 4800; }
AnimationSet Wave {
  Animation { { Elbow } AnimationOptions { 0; 1; }
    ${keys(0, [0, 1, 0, 0, 0], [2400, 0.8, 0.6, 0, 0], [4800, 0.5, 0.5, 0.5, 0.5])}
    ${keys(1, [0, 1, 1, 1], [4800, 1, 2, 3])}
    ${keys(2, [0, 0, 2, 0], [4800, 1, 2, 3])} }
}
AnimationSet Reach {
  Animation { { Shoulder } ${keys(4, matrixKey(0, turned('Z', 0.2)), matrixKey(4800, moved(1, 2, 3).multiply(turned('X', 1.2))))} }
}`;

export const X_HEADER = 'xof 0303txt 0032\n';
export const ARM_X = `${X_HEADER}${ARM_FRAME}\n${ARM_SETS}\n`;
