import { readFileSync } from 'node:fs';
import { parseAse, parseModel, writeAse } from '@engine/ase-loader';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { canRunWith, findProgram } from '@engine/test-kit/paths';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { animation, file, mesh, object, positions, rotations } from './support/ase';
import { importWithAssimp, poseWithAssimp } from './support/assimp';
import { allVertices, gapBetween, node, verticesAt } from './support/geometry';
import { ARM_X, CART_3DS } from './support/moving';

const hasAssimp = canRunWith('assimp', findProgram('assimp'), 'On Debian: apt-get install assimp-utils.');

/** Compares the whole model at rest, and in each clip at these frames. */
async function expectSamePoses(content, extension, frames, ticksPerFrame, tolerance) {
  const [scene, theirs] = [await parseModel(content), importWithAssimp(content, extension)];
  const posed = (...pose) => poseWithAssimp(theirs, ...pose).flatMap(({ points }) => points);
  expect(gapBetween(allVertices(scene), posed())).toBeLessThan(tolerance);
  expect(scene.clips.length).toBe(theirs.animations?.length ?? 0);
  for (const [i, clip] of scene.clips.entries()) {
    for (const frame of frames) {
      const gap = gapBetween(allVertices(scene, clip, frame / 30), posed(theirs.animations[i], frame * ticksPerFrame));
      expect(gap, `${clip.name} ${frame}`).toBeLessThan(tolerance);
    }
  }
}

/** How far any of assimp's vertices is from the nearest of ours on the same node, at worst. */
function worstGap(scene, theirs, frame) {
  const gaps = poseWithAssimp(theirs, theirs.animations[0], frame * 160).flatMap(({ name, points }) => {
    const own = node(scene, name)?.mesh
      ? verticesAt(scene, name, frame / 30).map((point) => new Vector3(...point))
      : undefined;
    return own ? points.map((point) => Math.min(...own.map((other) => other.distanceTo(point)))) : [];
  });
  expect(gaps.length).toBeGreaterThan(0);
  return Math.max(...gaps);
}

describe.runIf(hasAssimp)('assimp', () => {
  test('reads what the writer wrote, and poses it alike', () => {
    const keys = animation(
      '*NODE_NAME "a"',
      positions('0 0 0 0', '4800 4 5 6'),
      rotations('0 0 0 0 0', '2400 0 0 1 1', '4800 1 0 0 1'),
    );
    const scene = parseAse(file(object('a', {}, mesh(), keys)));
    const theirs = importWithAssimp(writeAse(scene), 'ase');
    for (const frame of [0, 7, 15, 30]) expect(worstGap(scene, theirs, frame)).toBeLessThan(1e-3);
  });

  // Between 3DS keys assimp goes straight, where the format has curves.
  test('poses a 3DS hierarchy with pivots, copies and mirrors alike', () =>
    expectSamePoses(CART_3DS, '3ds', [0, 15, 30], 1, 1e-3));

  test('poses DirectX skins and animation sets alike', () =>
    expectSamePoses(ARM_X, 'x', [0, 7, 15, 22, 30], 160, 1e-3));

  describe.runIf(hasCorpus())('on real files', () => {
    test.each(['3ds/RotatingCube.3DS', '3ds/cubes_with_alpha.3DS', '3ds/test1.3ds', 'x/test_cube_text.x'])(
      'poses %s as we do',
      (name) =>
        expectSamePoses(readFileSync(corpusPath('models', name)), name.split('/')[0], [0, 40, 100, 180], 1, 0.01),
    );

    test.each([
      'assimp/anim.ASE',
      'assimp/anim2.ASE',
      'assimp/RotatingCube.ASE',
      'assimp/CameraRollAnimWithChildObject.ase',
      'assimp/MotionCaptureROM.ase',
      'plib/animated.ASE',
    ])('poses %s as we do', (name) => {
      const path = corpusPath('models/ase', name);
      const theirs = importWithAssimp(readFileSync(path), 'ase');
      const text = readFileSync(path, 'latin1');
      // assimp drifts through a gap between samples, which the corpus test shows to be a pause. Without 3ds Max's
      // signature we drift too, so that comparison holds between keys as well.
      const [scene, drifting] = [text, text.replace('AsciiExport', 'Another exporter')].map((source) =>
        parseAse(source),
      );
      for (const share of [0, 0.05, 0.1, 0.25, 0.5, 0.75, 1]) {
        const frame = Math.round(share * scene.timeline.lastFrame);
        expect(worstGap(drifting, theirs, frame)).toBeLessThan(0.005);
        expect(worstGap(scene, theirs, frame)).toBeLessThan(0.05);
      }
    });
  });
});
