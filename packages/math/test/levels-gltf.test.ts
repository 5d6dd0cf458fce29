import { readFileSync } from 'node:fs';
import * as extensions from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { pack } from 'gltfpack';
import { Matrix4, Texture, Vector2, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { describe, expect, test, vi } from 'vitest';
import { readLevel } from '@engine/math/levels';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { expectClose, withCode } from './arbitraries';
import { corners, createGltfFiles, createIo, createTriangle, png, toFiles } from './level-samples';

const toGlb = (document) => createIo().writeBinary(document);
const read = async (document, options?) => readLevel(await toGlb(document), options);

/** The corners that three.js draws, and the UVs that it samples there. */
async function drawnByThree(glb: Uint8Array) {
  vi.stubGlobal('self', globalThis);
  const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: async () => new Texture() }));
  const { scene } = await loader.parseAsync(new Uint8Array(glb).buffer, '');
  const drawn = { corners: [], uvs: [] };
  scene.updateMatrixWorld(true);
  scene.traverse((mesh) => {
    for (let copy = 0; mesh.isMesh && copy < mesh.count; copy++) {
      const matrix = mesh.isInstancedMesh
        ? new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * copy)
        : new Matrix4();
      matrix.premultiply(mesh.matrixWorld);
      mesh.material.map?.updateMatrix();
      for (const vertex of mesh.geometry.index.array) {
        drawn.corners.push(...mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(matrix));
        if (!mesh.material.map) continue;
        const uv = new Vector2().fromBufferAttribute(mesh.geometry.attributes.uv, vertex);
        drawn.uvs.push(uv.applyMatrix3(mesh.material.map.matrix).x, 1 - uv.y);
      }
    }
  });
  return drawn;
}

const cornerUvs = (meshes) =>
  meshes.flatMap(({ indices, uvs }) => [...indices].flatMap((i) => [uvs[2 * i], uvs[2 * i + 1]]));

function addInstances({ document, node, accessor }, attributes) {
  const instances = document.createExtension(extensions.EXTMeshGPUInstancing).createInstancedMesh();
  for (const [semantic, [type, array]] of Object.entries(attributes))
    instances.setAttribute(semantic, accessor(type, array));
  node.setExtension('EXT_mesh_gpu_instancing', instances);
}

function addTransform({ document, material }) {
  const transform = document.createExtension(extensions.KHRTextureTransform).createTransform();
  material.getBaseColorTextureInfo().setExtension('KHR_texture_transform', transform);
  return transform;
}

const SCENES = {
  'GPU instances under a turned node'(parts) {
    parts.node.setTranslation([1, 2, 3]).setRotation([0, 0.6, 0, 0.8]);
    addInstances(parts, {
      TRANSLATION: ['VEC3', [10, 0, 0, 20, 0, 5]],
      ROTATION: ['VEC4', [0, 0, 0, 1, 0.8, 0, 0, 0.6]],
      SCALE: ['VEC3', [1, 2, 3, 0.5, 0.5, 0.5]],
    });
  },
  'a texture transform': (parts) => addTransform(parts).setOffset([0.25, 0.5]).setRotation(0.3).setScale([8, 8]),
  'a posed skin under a scaled armature'({ document, scene, node, primitive, accessor }) {
    const hand = document.createNode().setTranslation([0, 100, 0]).setRotation([0.6, 0, 0, 0.8]);
    const hip = document.createNode().addChild(hand);
    scene.addChild(document.createNode().setScale([0.01, 0.01, 0.01]).addChild(hip).addChild(node));
    const binds = [0, -100].flatMap((y) => [100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, y, 0, 1]);
    node.setSkin(document.createSkin().addJoint(hip).addJoint(hand).setInverseBindMatrices(accessor('MAT4', binds)));
    primitive.setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.of(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0)));
    primitive.setAttribute('WEIGHTS_0', accessor('VEC4', [1, 0, 0, 0, 0.2, 0.6, 0, 0, 1, 0, 0, 0]));
  },
  "the morph weights of a mesh, and a node's own"({ document, scene, mesh, primitive, accessor }) {
    for (const change of [
      accessor('VEC3', [0, 0, 1, 0, 0, 2, 0, 0, 3]),
      accessor('VEC3', [0, 0, 0, 0, 0, 0, 4, 0, 0]).setSparse(true),
    ]) {
      primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', change));
    }
    mesh.setWeights([0.5, 0.25]);
    scene
      .addChild(document.createNode().setMesh(mesh).setWeights([0, 1]))
      .addChild(document.createNode().setMesh(mesh));
  },
  'a mesh that uses few of its vertices'({ primitive, accessor }) {
    primitive
      .setAttribute('POSITION', accessor('VEC3', [9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0]))
      .setAttribute('NORMAL', null);
    primitive
      .setAttribute('TEXCOORD_0', accessor('VEC2', [9, 9, 0, 0, 1, 0, 0, 1]))
      .setIndices(accessor('SCALAR', Uint8Array.of(3, 1, 2)));
  },
};

test.each(Object.entries(SCENES))('%s: read as three.js draws it', async (_, edit) => {
  const parts = createTriangle();
  edit(parts);
  const glb = await toGlb(parts.document);
  const [{ meshes, warnings }, drawn] = [await readLevel(glb), await drawnByThree(glb)];
  expectClose(corners(meshes), drawn.corners, 1e-5);
  expectClose(cornerUvs(meshes), drawn.uvs, 1e-5);
  expect(warnings).toEqual([]);
});

test('a texture is scaled before it is turned, and may use the second UVs', async () => {
  const parts = createTriangle();
  parts.primitive.setAttribute('TEXCOORD_1', parts.accessor('VEC2', [1, 0, 0, 1, 0, 0]));
  addTransform(parts)
    .setScale([2, 3])
    .setRotation(Math.PI / 2)
    .setTexCoord(1);
  expectClose((await read(parts.document)).meshes[0].uvs, [0, 3, 3, 1, 0, 1], 1e-6);
});

test('a mirrored instance still faces as its normals do, and instances count towards the limit', async () => {
  const parts = createTriangle();
  addInstances(parts, { SCALE: ['VEC3', [1, 1, 1, -1, 1, 1]], _COLOR_0: ['VEC3', [1, 1, 1, 0.5, 0, 0]] });
  const [{ indices, colors }] = (await read(parts.document)).meshes;
  expect([[...indices], [...colors.subarray(8, 16)]]).toEqual([
    [0, 1, 2, 3, 5, 4],
    [1, 1, 1, 1, 0.5, 0, 0, 1],
  ]);
  await expect(read(parts.document, { maxTriangles: 1 })).rejects.toThrow(withCode('LEVEL_TOO_LARGE'));
});

test('a hidden node hides its children', async () => {
  const { document, scene, mesh } = createTriangle();
  const hidden = document.createExtension(extensions.KHRNodeVisibility).createVisibility().setVisible(false);
  scene.addChild(
    document
      .createNode()
      .setExtension('KHR_node_visibility', hidden)
      .addChild(document.createNode('child').setMesh(mesh)),
  );
  expect((await read(document)).meshes.map(({ name }) => name)).toEqual(['wall']);
});

test("a node's matrix keeps its shear", async () => {
  const files = await createGltfFiles(
    (json) => (json.nodes[0].matrix = [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 5, 1]),
  );
  expect(corners((await readLevel(toFiles(files))).meshes)).toEqual([0, 0, 5, 1, 0, 5, 2, 1, 5]);
});

test('vertex colours, cut-outs and wrapping are kept', async () => {
  const { document, primitive, material, accessor } = createTriangle();
  primitive.setAttribute(
    'COLOR_0',
    accessor('VEC3', Uint8Array.of(255, 0, 0, 0, 51, 0, 0, 0, 255)).setNormalized(true),
  );
  material.setAlphaMode('MASK').setAlphaCutoff(0.25).setDoubleSided(true).getBaseColorTextureInfo().setWrapT(33071);
  const [mesh] = (await read(document)).meshes;
  expectClose(mesh.colors, [1, 0, 0, 1, 0, 0.2, 0, 1, 0, 0, 1, 1], 1e-6);
  expect(mesh.material).toMatchObject({
    seeThrough: true,
    alphaCutoff: 0.25,
    doubleSided: true,
    texture: { wrap: ['repeat', 'clamp'] },
  });
});

test('specular-glossiness gives the colour and the image, and transmission makes glass', async () => {
  const { document, material } = createTriangle();
  const older = document.createExtension(extensions.KHRMaterialsPBRSpecularGlossiness).createPBRSpecularGlossiness();
  older
    .setDiffuseFactor([0.5, 0.25, 1, 1])
    .setDiffuseTexture(document.createTexture().setImage(png(7)).setMimeType('image/png'));
  material.setExtension('KHR_materials_pbrSpecularGlossiness', older);
  expect((await read(document)).meshes[0].material).toMatchObject({
    color: [0.5, 0.25, 1],
    texture: { bytes: png(7) },
    seeThrough: false,
  });
  const glass = document
    .createExtension(extensions.KHRMaterialsTransmission)
    .createTransmission()
    .setTransmissionFactor(1);
  material.setExtension('KHR_materials_transmission', glass);
  expect((await read(document)).meshes[0].material).toMatchObject({ seeThrough: true, opacity: 0.2 });
});

test.each([
  ['image/webp', extensions.EXTTextureWebP, 'RIFF....WEBP'],
  ['image/avif', extensions.EXTTextureAVIF, '....ftypavif'],
  ['image/ktx2', extensions.KHRTextureBasisu, '\xabKTX 20'],
])('a texture that is only %s arrives', async (mimeType, extension, start) => {
  const { document, texture } = createTriangle();
  const bytes = new Uint8Array(Buffer.from(start, 'latin1'));
  document.createExtension(extension).setRequired(true);
  texture.setImage(bytes).setMimeType(mimeType);
  expect(await read(document)).toMatchObject({
    meshes: [{ material: { texture: { bytes, mimeType } } }],
    warnings: [],
  });
});

test('what is not read is named', async () => {
  const files = await createGltfFiles((json) => {
    json.extensionsRequired = ['KHR_materials_sheen'];
    json.nodes[0].extensions = { ACME_undeclared: {} };
    json.textures[0] = {};
    json.scenes.push({ nodes: [] });
    json.meshes[0].primitives.push({ ...json.meshes[0].primitives[0], mode: 1 });
  });
  const { meshes, warnings } = await readLevel(toFiles(files));
  expect(meshes).toHaveLength(1);
  for (const word of ['KHR_materials_sheen', 'ACME_undeclared', 'no image', '2 scenes', 'lines'])
    expect(warnings.join()).toContain(word);
});

test('Draco is decoded', async () => {
  const { document } = createTriangle();
  const plain = await read(document);
  document.createExtension(extensions.KHRDracoMeshCompression).setRequired(true).setEncoderOptions({ method: 0 });
  const glb = await createIo()
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
    .writeBinary(document);
  expect(Buffer.from(glb).includes('DRACO')).toBe(true);
  const { meshes } = await readLevel(glb);
  expectClose(corners(meshes), corners(plain.meshes), 1e-3);
  expectClose(cornerUvs(meshes), cornerUvs(plain.meshes), 1e-3);
});

describe("gltfpack's output has the area, bounds and UVs of its input", () => {
  const summarise = ({ meshes }) => {
    const [points, uvs] = [corners(meshes), cornerUvs(meshes)];
    let area = 0;
    for (let i = 0; i < points.length; i += 9) {
      const [a, b, c] = [0, 3, 6].map((at) => new Vector3().fromArray(points, i + at));
      area += b.sub(a).cross(c.sub(a)).length() / 2;
    }
    const ranges = (list, size) =>
      Array.from({ length: size }, (_, axis) => list.filter((_, i) => i % size === axis)).flatMap((values) => [
        Math.min(...values),
        Math.max(...values),
      ]);
    return [area, ...ranges(points, 3), ...ranges(uvs, 2)];
  };
  const compare = async (glb, flags: string) => {
    let packed;
    const files = { read: () => glb, write: (path, bytes) => path === 'out.glb' && (packed = bytes) };
    await pack(['-i', 'in.glb', '-o', 'out.glb', ...flags.split(' ')], files);
    expectClose(summarise(await readLevel(packed)), summarise(await readLevel(glb)), 2e-3);
  };

  test.each(['-mi', '-cc', '-cf', '-cz -mi'])('with %s', async (flags) => {
    const { document, scene, mesh } = createTriangle();
    for (const x of [3, 6]) scene.addChild(document.createNode().setMesh(mesh).setTranslation([x, 0, 1]));
    await compare(await toGlb(document), flags);
  });

  test.runIf(hasCorpus())('for a skinned character', () =>
    compare(readFileSync(corpusPath('kit', 'Rogue_Hooded.glb')), '-cc -af 1'),
  );
});
