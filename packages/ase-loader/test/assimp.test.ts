import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseAse, writeAse } from '@engine/ase-loader';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { canRunWith, findProgram } from '@engine/test-kit/paths';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { afterAll, describe, expect, test } from 'vitest';
import { animation, file, mesh, object, positions, rotations } from './support/ase';
import { node, verticesAt } from './support/geometry';

const hasAssimp = canRunWith('assimp', findProgram('assimp'), 'On Debian: apt-get install assimp-utils.');
const folder = mkdtempSync(join(tmpdir(), 'ase-assimp-'));
afterAll(() => rmSync(folder, { recursive: true }));

function importWithAssimp(path) {
  execFileSync('assimp', ['export', path, join(folder, 'scene.json'), '-fassjson'], { stdio: 'ignore' });
  return JSON.parse(readFileSync(join(folder, 'scene.json'), 'utf8'));
}

function sample(keys, tick, make, mix) {
  const after = keys.findIndex(([time]) => time >= tick);
  if (after <= 0) return make(keys.at(after)[1]);
  const [[from, a], [to, b]] = keys.slice(after - 1);
  return make(a)[mix](make(b), (tick - from) / (to - from));
}

/** The world vertices of each of assimp's meshes at a tick, by the name of its node. */
function poseWithAssimp({ rootnode, meshes, animations }, tick) {
  const posed = new Map();
  const visit = ({ name, transformation, children = [], meshes: own = [] }, parent) => {
    const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
    const local = new Matrix4().set(...transformation).decompose(position, rotation, scale);
    const { positionkeys, rotationkeys, scalingkeys } =
      animations[0].channels.find((channel) => channel.name === name) ?? {};
    const vector = (keys, rest) => (keys ? sample(keys, tick, (value) => new Vector3(...value), 'lerp') : rest);
    const turn = rotationkeys
      ? sample(rotationkeys, tick, ([w, x, y, z]) => new Quaternion(x, y, z, w), 'slerp')
      : rotation;
    if (positionkeys || rotationkeys) local.compose(vector(positionkeys, position), turn, vector(scalingkeys, scale));
    const world = parent.clone().multiply(local);
    const vertices = own.flatMap((index) => meshes[index].vertices);
    const points = Array.from({ length: vertices.length / 3 }, (_, i) =>
      new Vector3().fromArray(vertices, i * 3).applyMatrix4(world),
    );
    if (points.length > 0) posed.set(name, points);
    for (const child of children) visit(child, world);
  };
  visit(rootnode, new Matrix4());
  return posed;
}

/** How far any of assimp's vertices is from the nearest of ours on the same node, at worst. */
function worstGap(scene, theirs, frame) {
  const gaps = [...poseWithAssimp(theirs, frame * 160)].flatMap(([name, points]) => {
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
    writeFileSync(join(folder, 'written.ase'), writeAse(scene));
    const theirs = importWithAssimp(join(folder, 'written.ase'));
    for (const frame of [0, 7, 15, 30]) expect(worstGap(scene, theirs, frame)).toBeLessThan(1e-3);
  });

  describe.runIf(hasCorpus())('on real files', () => {
    test.each([
      'assimp/anim.ASE',
      'assimp/anim2.ASE',
      'assimp/RotatingCube.ASE',
      'assimp/CameraRollAnimWithChildObject.ase',
      'assimp/MotionCaptureROM.ase',
      'plib/animated.ASE',
    ])('poses %s as we do', (name) => {
      const path = corpusPath('models/ase', name);
      const theirs = importWithAssimp(path);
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
