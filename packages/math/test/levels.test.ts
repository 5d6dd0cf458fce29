import { readFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { OBJLoader } from 'three/examples/jsm/loaders/OBJLoader.js';
import { describe, expect, test } from 'vitest';
import { createRandom, EngineError, meshToPolygons, polygonArea, randomIndex } from '@engine/math';
import { mergeMeshes, readLevel } from '@engine/math/levels';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { expectClose, withCode } from './arbitraries';
import { corners } from './level-samples';

const OBJ = `# a floor and a wall
o Café floor
v 0 0 0
v 0 0 1.5
v 1.5 0 1.5
v 1.5 0 0
vt 0 0.25
vt 1 0.25
vn 0 1 0
usemtl stone
f 1/1/1 2/1/1 3/2/1 4/2/1
usemtl moss
v 0 2 0
f 1 4 5
`;

describe('OBJ', () => {
  test('objects, materials, UVs and normals', async () => {
    const { meshes, warnings } = await readLevel(OBJ);
    expect(meshes.map(({ name, material }) => [name, material.name])).toEqual([
      ['Café floor', 'stone'],
      ['Café floor', 'moss'],
    ]);
    expect(corners(meshes)).toEqual([
      0, 0, 0, 0, 0, 1.5, 1.5, 0, 1.5, 0, 0, 0, 1.5, 0, 1.5, 1.5, 0, 0, 0, 0, 0, 1.5, 0, 0, 0, 2, 0,
    ]);
    expect([...meshes[0].uvs]).toEqual([0, 0.25, 0, 0.25, 1, 0.25, 1, 0.25]);
    expect([...meshes[0].normals]).toEqual([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0]);
    expect([meshes[1].uvs, meshes[1].normals, warnings]).toEqual([undefined, undefined, []]);
  });

  test.each(
    Object.entries({
      'Windows line ends and a mark': Buffer.from(`\ufeff${OBJ.replaceAll('\n', '\r\n')}`),
      'old Mac line ends': OBJ.replaceAll('\n', '\r'),
      'UTF-16': Buffer.from(`\ufeff${OBJ}`, 'utf16le'),
      'UTF-16 with no mark': Buffer.from(OBJ, 'utf16le'),
      'big-endian UTF-16 with no mark': Buffer.from(OBJ, 'utf16le').swap16(),
      'zeros after the text': Buffer.from(`${OBJ}\0\0\0`),
      'Latin-1': Buffer.from(OBJ, 'latin1'),
      'decimal commas': OBJ.replaceAll('.', ','),
      'tabs, indents and trailing comments': OBJ.replaceAll(' ', '\t').replaceAll('\n', ' # note\n  '),
      'negative indices': OBJ.replace('f 1 4 5', 'f -5 -2 -1'),
      'continued lines': OBJ.replace('f 1 4 5', 'f 1 \\\n4\\\n 5'),
      'a vertex after its face, with a colour': `${OBJ.replace('v 0 2 0\n', '')}v 0 2 0 1 0 0`,
      'an end-of-file byte': `${OBJ.trim()}\x1a`,
    }),
  )('%s read like the clean file', async (_, file) => {
    expect(await readLevel(file)).toEqual(await readLevel(OBJ));
  });

  test('a concave face is not folded over', async () => {
    const { meshes } = await readLevel('v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6');
    expect(meshToPolygons(meshes[0]).reduce((sum, triangle) => sum + polygonArea(triangle), 0)).toBe(3);
  });

  test('broken faces are left out with their lines, and the rest loads', async () => {
    const { meshes, warnings } = await readLevel(`${OBJ}v 1.#QNAN 0 0\nf 1 2 6\nf 1 2 99\nf 1 2\nf 0 1 2`);
    expect(corners(meshes)).toEqual(corners((await readLevel(OBJ)).meshes));
    expect(warnings.map((warning) => warning.split(':')[0]).sort()).toEqual(
      [15, 16, 17, 18, 19].map((line) => `Line ${line}`),
    );
  });

  test.runIf(hasCorpus()).each(['dungeon', 'oa_dm2', 'truck-town'])(
    '%s has the triangles that three.js reads',
    async (name) => {
      const text = readFileSync(corpusPath('levels', `${name}.obj`), 'utf8');
      const theirs = new OBJLoader()
        .parse(text)
        .children.flatMap(({ geometry }) => [...geometry.attributes.position.array]);
      expect(corners((await readLevel(text)).meshes).join()).toBe(theirs.join());
    },
  );
});

function createDocument(mode = 4, positions = [0, 0, 0, 1, 0, 0, 0, 1, 0]) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const count = positions.length / 3;
  const texture = document
    .createTexture()
    .setImage(Uint8Array.of(1, 2, 3))
    .setMimeType('image/png');
  const primitive = document
    .createPrimitive()
    .setMode(mode)
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(positions)))
    .setAttribute('NORMAL', accessor('VEC3', new Float32Array(Array(count).fill([0, 0, 1]).flat())))
    .setAttribute(
      'TEXCOORD_0',
      accessor('VEC2', new Uint16Array(Array(count).fill([65535, 0]).flat())).setNormalized(true),
    )
    .setMaterial(
      document
        .createMaterial('glass')
        .setAlphaMode('BLEND')
        .setBaseColorFactor([1, 0, 0, 0.5])
        .setBaseColorTexture(texture),
    );
  const mesh = document.createMesh().addPrimitive(primitive);
  const mirrored = document.createNode('mirrored').setMesh(mesh).setScale([1, 1, -2]).setTranslation([0, 0, 1]);
  document
    .createScene()
    .addChild(document.createNode('plain').setMesh(mesh).setTranslation([5, 0, 0]).addChild(mirrored));
  return document;
}
const toGlb = (document) => new NodeIO().writeBinary(document);

async function toGltf(edit) {
  const { json, resources } = await new NodeIO().writeJSON(createDocument());
  json.buffers[0].uri = `data:application/octet-stream;base64,${Buffer.from(resources[json.buffers[0].uri]).toString('base64')}`;
  edit?.(json);
  return JSON.stringify(json);
}

describe('glTF', () => {
  test('nodes are flattened, and mirrored ones still face as their normals do', async () => {
    const { meshes } = await readLevel(await toGlb(createDocument()));
    expect(meshes.map(({ name }) => name)).toEqual(['plain', 'mirrored']);
    expect(corners(meshes)).toEqual([5, 0, 0, 6, 0, 0, 5, 1, 0, 5, 0, 1, 5, 1, 1, 6, 0, 1]);
    expectClose(meshes[1].normals.subarray(0, 3), [0, 0, -1]);
    expect([...meshes[0].uvs]).toEqual([1, 1, 1, 1, 1, 1]);
    expect(meshes[0].material).toBe(meshes[1].material);
    expect(meshes[0].material).toMatchObject({
      name: 'glass',
      color: [1, 0, 0],
      opacity: 0.5,
      seeThrough: true,
      texture: { bytes: Uint8Array.of(1, 2, 3) },
    });
  });

  test.each([
    [5, [0, 1, 2, 2, 1, 3]],
    [6, [0, 1, 2, 0, 2, 3]],
  ])('mode %i becomes triangles', async (mode, indices) => {
    const { meshes } = await readLevel(await toGlb(createDocument(mode, [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0])));
    expect([...meshes[0].indices]).toEqual(indices);
  });

  test('an image in another file, and extensions of looks, do not stop the geometry', async () => {
    const { meshes, warnings } = await readLevel(
      await toGltf((json) => (json.extensionsRequired = ['KHR_texture_transform'])),
    );
    expect([meshes.length, meshes[0].material.texture, warnings]).toEqual([
      2,
      undefined,
      [expect.stringContaining('.png')],
    ]);
  });

  test.each([
    ['LEVEL_UNSUPPORTED', 'ACME_packing', (json) => (json.extensionsRequired = ['ACME_packing'])],
    ['LEVEL_UNSUPPORTED', 'version 1.0', (json) => (json.asset.version = '1.0')],
    ['LEVEL_DAMAGED', 'outside its buffer view', (json) => (json.accessors[0].count += 3)],
    ['LEVEL_DAMAGED', 'outside its buffer', (json) => (json.bufferViews[0].byteOffset = 4000)],
    [
      'LEVEL_TOO_LARGE',
      '1 GiB',
      (json) => json.accessors.push(...Array(9).fill({ type: 'MAT4', componentType: 5126, count: 1e7 })),
    ],
    ['LEVEL_UNSUPPORTED', 'level.bin', (json) => (json.buffers[0].uri = 'level.bin')],
    ['LEVEL_TOO_LARGE', 'declares', (json) => json.accessors.push({ type: 'MAT4', componentType: 5126, count: 1e9 })],
  ])('%s names %s', async (code, text, edit) => {
    await expect(readLevel(await toGltf(edit))).rejects.toThrow(withCode(code, text));
  });
});

test.each([
  ['', 'LEVEL_UNKNOWN_FORMAT', 'empty'],
  ['<!DOCTYPE html><p>Not found', 'LEVEL_UNKNOWN_FORMAT', 'web page'],
  ['# Blender\nnewmtl stone', 'LEVEL_UNKNOWN_FORMAT', 'material library'],
  ['Dear reader', 'LEVEL_UNKNOWN_FORMAT', 'neither'],
  ['v 0 0 0\nv 1 0 0\nl 1 2', 'LEVEL_EMPTY', 'no triangles'],
  [Buffer.from('glTF\x02'), 'LEVEL_DAMAGED', 'ends early'],
  ['{"name": "package"}', 'LEVEL_DAMAGED', 'not valid glTF'],
  [OBJ, 'LEVEL_TOO_LARGE', 'maxTriangles'],
])('%j is refused with its cause and its name', async (file, code, text) => {
  const error = await readLevel(file, { name: 'map.obj', maxTriangles: 2 }).catch((thrown) => thrown);
  expect(error).toEqual(withCode(code, text));
  expect(error.message).toContain('"map.obj"');
});

test('a mutated file loads soundly or gets our error', async () => {
  const random = createRandom(1);
  const outcomes = new Set();
  for (const original of [Buffer.from(OBJ), await toGlb(createDocument())]) {
    for (let run = 0; run < 400; run++) {
      const bytes = new Uint8Array(original);
      for (let i = 0; i < 2; i++)
        bytes[randomIndex(random, bytes.length)] = random() < 0.5 ? 48 + randomIndex(random, 10) : 256 * random();
      const level = await readLevel(bytes).catch((error) => void expect(error).toBeInstanceOf(EngineError));
      if (level) mergeMeshes(level.meshes);
      outcomes.add(!level);
    }
  }
  expect(outcomes.size).toBe(2);
});
