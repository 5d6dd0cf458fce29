import { readFileSync } from 'node:fs';
import { mergeScene, parseAse, worldMeshes, writeAse } from '@engine/ase-loader';
import { parse3ds } from '@engine/ase-loader/3ds';
import { writeGlb } from '@engine/ase-loader/gltf';
import { parseX } from '@engine/ase-loader/x';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { bounds, codes, corners, expectClose, facing, fileCorners, matricesAt, node } from './support/geometry';
import { gltfErrors } from './support/gltf';

const read = (path) => readFileSync(corpusPath('models', path));
const open = (path) => ({ ase: parseAse, '3ds': parse3ds, x: parseX, cases: parseAse })[path.split('/')[0]](read(path));
const expected = hasCorpus('models/expected.json') ? JSON.parse(read('expected.json').toString()).files : {};
const KINDS = { GEOMOBJECT: 'mesh', HELPEROBJECT: 'helper', CAMERAOBJECT: 'camera', LIGHTOBJECT: 'light' };

describe.runIf(hasCorpus('models/expected.json'))('real files', () => {
  test.each(Object.keys(expected))('%s matches its expected values, survives the writer and converts', async (path) => {
    const want = expected[path];
    const scene = open(path);
    const count = (wanted) => scene.nodes.filter(({ kind }) => kind === wanted).length;
    const points = path.startsWith('x/') ? fileCorners(scene).map(([x, y, z]) => [x, z, y]) : fileCorners(scene);
    expect([count('mesh'), points.length / 3]).toEqual([want.objects, want.triangles]);
    // The expected bounds of a 3DS file are where its vertices are stored. This one's keyframer shows them elsewhere.
    const placed = path === '3ds/RotatingCube.3DS' ? expected['ase/assimp/RotatingCube.ASE'] : want;
    const { min, max } = placed.boundsOfUsedVertices ?? placed.bounds;
    expectClose(bounds(points), [min, max], placed === want ? 2e-4 : 2e-3);
    // These cubes' files give two of the six sides normals that point inward.
    expect(facing(scene)).toBeGreaterThan(path.startsWith('x/test_cube') ? 0.33 : 0.5);
    if (path.startsWith('ase/')) {
      expect([scene.materials.length, count('camera'), count('light')]).toEqual([
        want.materials,
        want.cameras,
        want.lights,
      ]);
      const listed = scene.nodes.filter(({ kind }) => kind !== 'target');
      const nodes = listed.map(({ name, parent, kind }) => ({ name, parent: scene.nodes[parent]?.name ?? null, kind }));
      if (want.nodes) expect(nodes).toEqual(want.nodes.map((entry) => ({ ...entry, kind: KINDS[entry.kind] })));
      const { firstFrame = null, lastFrame = null, frameRate = null, ticksPerFrame } = scene.timeline ?? {};
      expect([firstFrame, lastFrame, frameRate]).toEqual([want.firstFrame, want.lastFrame, want.frameSpeed]);
      if (want.ticksPerFrame) expect(ticksPerFrame).toBe(want.ticksPerFrame);
      expect(scene.nodes.flatMap(({ mesh }) => mesh?.frames?.length ?? [])).toEqual(want.meshAnimationFrames ?? []);
    }
    const again = parseAse(writeAse(scene));
    expect(again.warnings).toEqual([]);
    expectClose(fileCorners(again), fileCorners(scene), 1e-3);
    expect(await gltfErrors(await writeGlb(scene))).toEqual([]);
    expect(await gltfErrors(await writeGlb(mergeScene(scene)))).toEqual([]);
  });

  test('only faulty files give warnings', () => {
    const warned = Object.keys(expected).flatMap((path) =>
      [...new Set(codes(open(path)))].map((code) => `${path} ${code}`),
    );
    expect(warned).toEqual([
      'ase/cafu/TonneTest_LoD5.ase BAD_NUMBER',
      'ase/station15/mundo_tree2a.ase UNBALANCED',
      'ase/vega/console.ase SINGULAR_MATRIX',
    ]);
  });

  test('UTF-16 reads like 8-bit text, and binary .x like text', () => {
    const [plain, little, big] = ['', '_UTF16LE', '_UTF16BE'].map((form) =>
      open(`ase/assimp/ThreeCubesGreen${form}.ASE`),
    );
    for (const scene of [little, big]) expect(fileCorners(scene)).toEqual(fileCorners(plain));
    expect([...little.nodes, ...big.nodes].map(({ name }) => name)).toContain('日本語');
    for (const form of ['binary', 'compressed'])
      expectClose(fileCorners(open(`x/test_cube_${form}.x`)), fileCorners(open('x/test_cube_text.x')));
  });

  test("Blender's normals are taken as world normals, on turned and mirrored nodes", () => {
    const text = read('ase/vega/plant1.ase').toString();
    const written = [...text.matchAll(/\*MESH_VERTEXNORMAL\s+\d+(.*)/g)].map(([, rest]) =>
      rest.trim().split(/\s+/).map(Number),
    );
    const normals = fileCorners(parseAse(text), 'normals');
    const isUnit = (i) => Math.abs(Math.hypot(...written[i]) - 1) < 0.01;
    expect(written.filter((_, i) => isUnit(i)).length).toBeGreaterThan(2000);
    expectClose(
      normals.filter((_, i) => isUnit(i)),
      written.filter((_, i) => isUnit(i)),
      0.01,
    );
  });

  test('normals from smoothing groups are near those that 3ds Max wrote', () => {
    const text = read('ase/vega/ceilinglight1.ase').toString();
    const [theirs, ours] = [text, text.replaceAll('*MESH_NORMALS', '*SKIPPED')].map((source) =>
      fileCorners(parseAse(source), 'normals'),
    );
    const cosines = ours.map((normal, i) => new Vector3(...normal).dot(new Vector3(...theirs[i])));
    expect(cosines.reduce((sum, cosine) => sum + cosine) / cosines.length).toBeGreaterThan(0.99);
  });

  test.each(['TargetCameraAnim.ase', 'CameraRollAnim.ase', 'CameraRollAnimWithChildObject.ase', 'anim2.ASE'])(
    'the camera of %s looks at its target in every frame',
    (name) => {
      expect(worstAim(open(`ase/assimp/${name}`))).toBeLessThan(0.25);
    },
  );

  test('a gap between samples is a pause: the camera shows where its target really was', () => {
    // The target has keys at frames 0 and 31, and the camera has one at every frame.
    const text = read('ase/assimp/TargetCameraAnim.ase').toString();
    const drifting = parseAse(text.replace('AsciiExport', 'Another exporter'));
    expect(worstAim(parseAse(text), 30)).toBeLessThan(worstAim(drifting, 30) / 4);
  });
});

function worstAim(scene, lastFrame = scene.timeline.lastFrame) {
  const camera = scene.nodes.findIndex(({ kind }) => kind === 'camera');
  const misses = Array.from({ length: lastFrame + 1 }, (_, frame) => {
    const matrices = matricesAt(scene, frame / 30);
    const [eye, target] = [camera, scene.nodes[camera].target].map((i) =>
      new Vector3().setFromMatrixPosition(matrices[i]),
    );
    return (new Vector3(0, 0, -1).transformDirection(matrices[camera]).angleTo(target.sub(eye)) * 180) / Math.PI;
  });
  return Math.max(...misses);
}

describe.runIf(hasCorpus())('cases that broke other loaders', () => {
  const materialNames = (scene) => worldMeshes(scene).map(({ material }) => material?.name);

  test('no scene block', () => {
    const scene = open('cases/no-scene-block.ase');
    expect([materialNames(scene), scene.clips]).toEqual([['turf'], []]);
    expectClose(fileCorners(scene), [0, 0, 0, 2, 0, 0, 0, 3, 0]);
  });

  test('spellings of a face line', () => {
    const scene = open('cases/face-line-spellings.ase');
    expect(materialNames(scene)).toEqual(['second', 'first']);
    const points = [
      [0, 0, 0],
      [2, 0, 0],
      [2, 3, 0],
      [0, 3, 0],
      [-2, 3, 0],
    ];
    expectClose(
      fileCorners(scene),
      [0, 1, 2, 0, 3, 4, 0, 2, 3].map((vertex) => points[vertex]),
    );
    expectClose(fileCorners(scene, 'normals'), Array(9).fill([0, 0, 1]));
  });

  test('no material reference', () => {
    expect(materialNames(open('cases/no-material-ref.ase'))).toEqual([undefined, 'paint']);
  });

  test('an unclosed material list', () => {
    const scene = open('cases/unclosed-material-list.ase');
    expect(materialNames(scene)).toEqual(['bark', 'bark']);
    expectClose(bounds(fileCorners(scene)), [0, 0, 0, 2, 3, 4]);
    expect(scene.warnings).toMatchObject([{ code: 'UNBALANCED', line: 8 }]);
  });

  test('colours for each corner', () => {
    const { mesh } = node(open('cases/corner-colours.ase'), 'flag');
    const [red, green, blue] = [
      [1, 0, 0, 1],
      [0, 1, 0, 1],
      [0, 0, 1, 1],
    ];
    expect(corners(mesh, mesh.colors, 4)).toEqual([blue, red, green, green, green, red]);
  });

  test('no normals', () => {
    const [up, left, fold] = [
      [0, 0, 1],
      [-1, 0, 0],
      [-0.7071, 0, 0.7071],
    ];
    expectClose(fileCorners(open('cases/no-normals.ase'), 'normals'), [
      fold,
      up,
      fold,
      fold,
      fold,
      left,
      up,
      up,
      up,
      left,
      left,
      left,
    ]);
  });
});
