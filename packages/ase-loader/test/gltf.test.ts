import { mergeScene, parseAse, withClips } from '@engine/ase-loader';
import { writeGlb, writeGltf } from '@engine/ase-loader/gltf';
import { WebIO } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { block, EVERYTHING, file, HEADER, materials, mesh, object, uvs } from './support/ase';
import { bounds, expectClose, verticesAt } from './support/geometry';
import { gltfErrors } from './support/gltf';
import { BMP, PIXELS, PNG, TGA } from './support/images';

const everything = parseAse(EVERYTHING);
const textured = (...maps) =>
  parseAse(
    file(
      materials(maps),
      object('a', {}, mesh(undefined, undefined, uvs(['0 0 0', '1 0 0', '0 1 0'])), '*MATERIAL_REF 0'),
    ),
  );
const rootOf = async (glb) => (await new WebIO().readBinary(glb)).getRoot();

test.each([
  ['everything', everything],
  ['merged', mergeScene(everything)],
  ['cut into clips', withClips(everything, { a: { from: 3.5, to: 20 }, still: { from: 4, to: 4 } })],
  ['nothing', parseAse(HEADER)],
  [
    'a map without UVs',
    parseAse(file(materials(block('MAP_DIFFUSE', '*BITMAP "a.png"')), object('a', {}, mesh(), '*MATERIAL_REF 0'))),
  ],
])('%s passes the Khronos validator', async (_, scene) => {
  for (const write of [writeGlb, writeGltf])
    expect(await gltfErrors(await write(scene, { readImage: () => PNG }))).toEqual([]);
});

test.each([
  [everything, ['plate', 'leaning', 'swelling', 'sleeve.skinned', 'flag']],
  [mergeScene(everything), ['merged', 'flag']],
])('three.js plays the result as we do: shear, mirror, skin and vertex frames', async (data, names) => {
  const { scene, animations } = await new GLTFLoader().parseAsync((await writeGlb(data)).slice().buffer, '');
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).setLoop(LoopOnce, 1).play();
  for (const time of [0, 0.3, 0.8]) {
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
    for (const name of names) {
      const drawn = scene.getObjectByName(name.replace('.', '')).getObjectByProperty('isMesh', true);
      const points = Array.from({ length: drawn.geometry.attributes.position.count }, (_, i) =>
        drawn.getVertexPosition(i, new Vector3()).applyMatrix4(drawn.matrixWorld).toArray(),
      );
      expectClose(bounds(points), bounds(verticesAt(data, name.split('.')[0], time)), 1e-3);
    }
  }
});

test.each(Object.entries({ PNG, BMP, TGA }))('a %s image arrives as PNG, the right way up', async (_, bytes) => {
  const root = await rootOf(
    await writeGlb(textured(block('MAP_DIFFUSE', '*BITMAP "a"', '*UVW_U_TILING 3')), { readImage: () => bytes }),
  );
  expect([...decode(root.listTextures()[0].getImage()).data]).toEqual([...PIXELS]);
  expectClose(root.listMeshes()[0].listPrimitives()[0].getAttribute('TEXCOORD_0').getArray(), [-1, 1, 2, 1, -1, 0]);
});

test('nodes share a glTF mesh only where triangles and colour are the same too', async () => {
  const [first] = parseAse(file(object('a', {}, mesh()))).nodes;
  const red = { ...first, color: { r: 1, g: 0, b: 0 } };
  const flipped = { ...first, mesh: { ...first.mesh, indices: Uint32Array.of(0, 2, 1) } };
  const root = await rootOf(await writeGlb({ ...parseAse(HEADER), nodes: [first, red, flipped, { ...first }] }));
  const meshes = root.listNodes().map((node) => node.getMesh());
  expect(meshes.map((own) => meshes.indexOf(own))).toEqual([0, 1, 2, 0]);
  expect(meshes[1].listPrimitives()[0].getMaterial().getBaseColorFactor()).toEqual([1, 0, 0, 1]);
});

test('an opacity map becomes the alpha of the colour image', async () => {
  const scene = textured(block('MAP_DIFFUSE', '*BITMAP "a.png"'), block('MAP_OPACITY', '*BITMAP "b.bmp"'));
  const root = await rootOf(await writeGlb(scene, { readImage: (path) => (path === 'a.png' ? PNG : BMP) }));
  expect([root.listTextures().length, root.listMaterials()[0].getAlphaMode()]).toEqual([1, 'BLEND']);
  expect([...decode(root.listTextures()[0].getImage()).data]).toEqual([
    255, 0, 0, 85, 0, 255, 0, 85, 0, 0, 255, 85, 255, 255, 255, 255,
  ]);
});

test.each([undefined, Buffer.from('not an image'), PNG.subarray(0, 12), PNG.subarray(0, 30), Buffer.from('BM')])(
  'a missing or damaged image leaves the plain colour and a warning',
  async (bytes) => {
    const warnings = [];
    const scene = textured('*MATERIAL_DIFFUSE 0.5 0 1', block('MAP_DIFFUSE', '*BITMAP "a.png"'));
    const glb = await writeGlb(scene, { readImage: () => bytes, onWarning: (warning) => warnings.push(warning) });
    expect([await gltfErrors(glb), warnings]).toMatchObject([[], [{ code: 'MISSING_TEXTURE' }]]);
    expectClose((await rootOf(glb)).listMaterials()[0].getBaseColorFactor(), [0.214, 0, 1, 1]);
  },
);
