import {
  blendPoses,
  createPose,
  deformMesh,
  findClip,
  parseAse,
  poseMatrices,
  sampleClip,
  withClips,
} from '@engine/ase-loader';
import { bytesPerCall } from '@engine/test-kit/allocation';
import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  animation,
  block,
  EVERYTHING,
  file,
  helper,
  mesh,
  object,
  positions,
  rotations,
  scales,
  track,
  TRIANGLE,
} from './support/ase';
import { errorOf, expectClose, matricesAt, node, placeAt, toFile, verticesAt } from './support/geometry';

const moving = (...tracks) => parseAse(file(helper('a', {}, animation(...tracks))));
const xAt = (scene, frames) => frames.map((frame) => placeAt(scene, 'a', frame / 30)[0]);
const turned = (angle) => [Math.cos(angle), Math.sin(angle), 0];
const everything = parseAse(EVERYTHING);

describe('keys', () => {
  test('of rotation are negated and add up, as three.js computes them', () => {
    const part = fc.integer({ min: -9, max: 9 });
    fc.assert(
      fc.property(fc.array(fc.tuple(part, part, part, part), { minLength: 2, maxLength: 8 }), (keys) => {
        const scene = moving(
          rotations(...keys.map(([x, y, z, angle], i) => `${i * 160} ${x} ${y} ${z} ${angle / 3.1}`)),
        );
        let total = new Quaternion();
        keys.forEach(([x, y, z, angle], i) => {
          const next = new Quaternion()
            .setFromAxisAngle(new Vector3(x, y, z).normalize(), x || y || z ? -angle / 3.1 : 0)
            .multiply(total);
          const between = i > 0 ? total.clone().slerp(next, 0.25) : next;
          expectClose(
            placeAt(scene, 'a', (i - 0.75) / 30, [1, 2, 3]),
            new Vector3(1, 2, 3).applyQuaternion(between).toArray(),
            1e-3,
          );
          total = next;
        });
      }),
      { seed: 5, numRuns: 60 },
    );
  });

  test('of a rotation that starts late start from the identity', () => {
    const scene = moving(rotations('4800 0 0 -1 1'));
    expectClose(
      [0, 0.5].map((time) => placeAt(scene, 'a', time, [1, 0, 0])),
      [turned(0), turned(0.5)],
    );
  });

  test.each([
    [
      'a linear controller',
      file(helper('a', {}, animation(track('CONTROL_ROT_LINEAR', 'CONTROL_ROT_KEY', ['0 0 0 -1 1', '4800 0 0 -1 2'])))),
    ],
    [
      'a Bezier controller',
      file(helper('a', {}, animation(track('CONTROL_ROT_BEZIER', 'CONTROL_ROT_KEY', ['0 0 0 -1 1', '4800 0 0 -1 2'])))),
    ],
    [
      "Blender's 2.90 exporter",
      file(
        '*COMMENT "Ascii Scene Exporter v2.90"',
        helper('a', {}, animation(rotations('0 0 0 1 -1', '4800 0 0 1 -2'))),
      ),
    ],
  ])('of rotation from %s are whole', (_, text) => {
    expectClose(placeAt(parseAse(text), 'a', 0.5, [1, 0, 0]), turned(1.5));
  });

  test('of TCB rotation wind past a full turn', () => {
    const scene = moving(
      track('CONTROL_ROT_TCB', 'CONTROL_TCB_ROT_KEY', ['0 0 0 1 0 0 0 0 0 0', '4800 0 0 -1 9 0 0 0 0 0']),
    );
    for (const time of [0.21, 0.5, 0.9]) expectClose(placeAt(scene, 'a', time, [1, 0, 0]), turned(9 * time), 1e-3);
  });

  test('of TCB position follow Catmull-Rom, tension, bias, continuity and ease', () => {
    const curve = (shape) =>
      moving(
        track(
          'CONTROL_POS_TCB',
          'CONTROL_TCB_POS_KEY',
          [0, 1, 4, 9].map((x, i) => `${i * 1600} ${x} 0 0 ${shape}`),
        ),
      );
    // Through the squares, Catmull-Rom's middle span is the parabola itself.
    expectClose(xAt(curve('0 0 0 0 0'), [12, 15]), [1.44, 2.25]);
    expectClose(xAt(curve('1 0 0 0 0'), [12]), [1 + 3 * (3 * 0.04 - 2 * 0.008)]);
    expectClose(xAt(curve('0 -1 0 0 0'), [12]), [1.6]);
    expectClose(xAt(curve('0 0 1 0 0'), [15]), [2.5 + (1 - 3) / 8]);
    expectClose(xAt(curve('0 -1 0 0 1'), [15]), [1 + 3 * 0.25]);
  });

  test('of Bezier position and scale follow their tangents, or step', () => {
    const curve = (flags) =>
      moving(
        track('CONTROL_POS_BEZIER', 'CONTROL_BEZIER_POS_KEY', [
          `0 0 0 0 0 0 0 0.001 0 0 ${flags}`,
          '4800 3 0 0 -0.002 0 0 0 0 0 0',
        ]),
      );
    // The control points are 0, 1.6, -0.2 and 3.
    expectClose(xAt(curve(0), [15]), [(3 * 1.6 - 3 * 0.2 + 3) / 8]);
    expectClose(xAt(curve(2 << 10), [29, 30]), [0, 3]);
    const swelling = moving(
      track('CONTROL_SCALE_BEZIER', 'CONTROL_BEZIER_SCALE_KEY', ['0 1 1 1 0 0 0 0', '4800 1 3 1 0 0 0 0']),
    );
    expectClose(placeAt(swelling, 'a', 0.2, [1, 1, 1]), [1, 1 + 2 * 0.104, 1]);
  });

  test('of scale can shear, and keep the mirror that samples leave out', () => {
    expectClose(placeAt(moving(scales(`0 3 1 1 0 0 -1 ${Math.PI / 4}`)), 'a', 0, [1, 0, 0]), [2, 1, 0]);
    const matrix = ['-1 0 0', '0 1 0', '0 0 1', '0 0 0'];
    const mirrored = parseAse(
      file(
        helper(
          'a',
          { matrix },
          animation(rotations(`0 1 0 0 ${Math.PI}`), scales('0 1 1 1 0 0 0 0', '4800 2 2 2 0 0 0 0')),
        ),
      ),
    );
    expectClose(placeAt(mirrored, 'a', 1, [1, 2, 3]), [-2, 4, 6]);
  });

  test('are local to the parent, also under a camera, and use the clock of the file', () => {
    const camera = object('eye', { kind: 'CAMERAOBJECT', matrix: ['1 0 0', '0 0 1', '0 -1 0', '0 0 5'] });
    const text = file(
      camera,
      helper('a', { parent: 'eye' }, animation(positions('400 0 0 0', '1400 0 2 0'), rotations('400 0 0 0 0'))),
    );
    const scene = parseAse(
      text.replace('FIRSTFRAME 0', 'FIRSTFRAME 10').replace('SPEED 30', 'SPEED 25').replace('FRAME 160', 'FRAME 40'),
    );
    expect(scene.clips[0].duration).toBe(0.8);
    expectClose(placeAt(scene, 'a', 0.5, [0, 0, 1]), [0, -1, 6]);
  });

  test('aim a camera that has a target and no rotation of its own', () => {
    const [eye, target] = ['eye', 'eye.Target'].map(
      (name) => matricesAt(everything, 0.5)[everything.nodes.indexOf(node(everything, name))],
    );
    const way = new Vector3().setFromMatrixPosition(target).sub(new Vector3().setFromMatrixPosition(eye));
    expectClose(new Vector3(0, 0, -1).transformDirection(eye), way.normalize());
  });

  test('of vertices are not moved twice by a node that moves too', () => {
    const frames = [0, 1].map((i) =>
      mesh([`${5 * i} 0 0`, `${5 * i + 2.5} 0 0`, `${5 * i} 3.25 ${i}`], undefined, `*TIMEVALUE ${i * 4800}`),
    );
    const scene = parseAse(
      file(
        object('a', {}, mesh(TRIANGLE), block('MESH_ANIMATION', frames), animation(positions('0 0 0 0', '4800 5 0 0'))),
      ),
    );
    expectClose(verticesAt(scene, 'a', 0.5).map(toFile), [2.5, 0, 0, 5, 0, 0, 2.5, 3.25, 0.5]);
  });

  test('of bones bend a skin', () => {
    const [onArm, onBoth, free] = verticesAt(everything, 'sleeve', 0.7).map(toFile);
    expectClose(onArm, placeAt(everything, 'arm', 0.7, [-1, -2, -3]));
    const [arm, hand] = [
      placeAt(everything, 'arm', 0.7, [1.5, -2, -3]),
      placeAt(everything, 'hand', 0.7, [-2, 0.5, -3]),
    ];
    expectClose(
      onBoth,
      arm.map((value, i) => 0.25 * value + 0.75 * hand[i]),
    );
    expectClose(free, [0, 3.25, 0]);
  });
});

describe('poses', () => {
  test('at rest give back any world matrix, sheared and mirrored ones too', () => {
    const row = fc
      .array(fc.integer({ min: -5, max: 5 }), { minLength: 3, maxLength: 3 })
      .map((parts) => parts.join(' '));
    const matrix = fc.array(row, { minLength: 4, maxLength: 4 });
    fc.assert(
      fc.property(matrix, matrix, (outer, inner) => {
        const scene = parseAse(file(helper('a', { matrix: outer }), helper('b', { parent: 'a', matrix: inner })));
        expectClose(
          poseMatrices(scene, createPose(scene), new Float64Array(32)),
          scene.nodes.map(({ worldMatrix }) => worldMatrix),
          0.01,
        );
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  test('blend by one weight or by one for each node', () => {
    const scene = parseAse(
      file(
        ...['a', 'b'].map((name) =>
          helper(name, {}, animation(positions('0 0 0 0', '4800 4 0 0'), rotations('4800 0 0 -1 2'))),
        ),
      ),
    );
    const [from, to, between] = [0, 1, 0.25].map((time) => sampleClip(scene.clips[0], time, createPose(scene)));
    const out = blendPoses(from, to, 0.25, createPose(scene));
    expectClose([...out.positions, ...out.rotations], [...between.positions, ...between.rotations]);
    expectClose(blendPoses(from, to, [1, 0.5], from).positions, [4, 0, 0, 2, 0, 0]);
  });

  test('are sampled, blended and applied without allocating', () => {
    const [a, b] = [createPose(everything), createPose(everything)];
    const clip = { ...everything.clips[0], loop: true };
    const matrices = new Float32Array(everything.nodes.length * 16);
    const [points, sleeve] = [new Float32Array(9), everything.nodes.indexOf(node(everything, 'sleeve'))];
    const work = (i) => {
      poseMatrices(everything, blendPoses(sampleClip(clip, i * 0.013, a), b, (i % 10) / 10, b), matrices);
      deformMesh(everything, sleeve, b, points);
    };
    expect(bytesPerCall(work, { calls: 500 })).toBeLessThan(1);
  });

  test('of another scene, and times that are no numbers, are refused', () => {
    const other = createPose(moving());
    expect(errorOf(() => sampleClip(everything.clips[0], 0, other)).code).toBe('BAD_ARGUMENT');
    expect(errorOf(() => blendPoses(other, createPose(everything), 0.5, other)).code).toBe('BAD_ARGUMENT');
    const flag = everything.nodes.indexOf(node(everything, 'flag'));
    expect(errorOf(() => deformMesh(everything, flag, other, new Float32Array(9))).code).toBe('BAD_ARGUMENT');
    expect(errorOf(() => sampleClip(everything.clips[0], NaN, createPose(everything))).code).toBe('BAD_ARGUMENT');
  });
});

describe('clips', () => {
  const scene = moving(positions('0 0 0 0', '9600 60 0 0'));

  test('are cut from frame ranges, beyond the range of the scene too, and loop both ways', () => {
    const cut = withClips(scene, { early: { from: 6, to: 12, loop: true }, late: { from: 45, to: 60 } });
    expectClose(
      [0, 0.1, 0.3, -0.05].map((time) => placeAt(cut, 'a', time, undefined, findClip(cut, 'early'))[0]),
      [6, 9, 9, 10.5],
    );
    expectClose(
      [0, 9].map((time) => placeAt(cut, 'a', time, undefined, findClip(cut, 'late'))[0]),
      [45, 60],
    );
    expect(errorOf(() => findClip(cut, 'run')).message).toContain('"early", "late"');
    expect(errorOf(() => withClips(scene, { gone: { from: 90, to: 99 } }))).toMatchObject({
      code: 'BAD_CLIP',
      message: expect.stringContaining('0 to 60'),
    });
  });

  test('stay in place on request, but still rise and move their children', () => {
    const root = (...more) => helper('hips', { matrix: ['1 0 0', '0 1 0', '0 0 1', '1 2 0'] }, ...more);
    const walker = parseAse(
      file(
        root(animation(positions('0 1 2 0', '4800 31 62 6'))),
        helper('a', { parent: 'hips' }, animation(positions('0 0 0 0', '4800 4 0 0'))),
      ),
    );
    const still = parseAse(file(root(), helper('a', { parent: 'hips' })));
    for (const cut of [
      withClips(walker, { walk: { inPlace: true } }),
      withClips(still, { walk: { source: walker, inPlace: true } }),
    ]) {
      expectClose(placeAt(cut, 'hips', 0.5), [1, 2, 3]);
      expectClose(placeAt(cut, 'a', 0.5), [3, 2, 3]);
    }
    expectClose(placeAt(withClips(walker, { late: { from: 15, inPlace: true } }), 'hips', 0.5), [1, 2, 6]);
    expectClose(placeAt(walker, 'hips', 0.5), [16, 32, 3]);
  });

  test('come from another file by name, with the joints that stand still in it', () => {
    const model = parseAse(file(helper('still'), helper('a', { parent: 'still' })));
    const still = helper('still', { matrix: ['1 0 0', '0 1 0', '0 0 1', '0 7 0'] });
    const source = parseAse(
      file(helper('extra'), still, helper('a', { parent: 'still' }, animation(positions('0 0 0 0', '4800 4 0 0')))),
    );
    expectClose(placeAt(withClips(model, { go: { source } }), 'a', 0.5), [2, 7, 0]);
    expect(errorOf(() => withClips(model, { go: { source: scene } })).message).toContain('another parent');
    expect(errorOf(() => withClips(model, { go: { source: everything } })).message).toContain('no node');
  });
});
