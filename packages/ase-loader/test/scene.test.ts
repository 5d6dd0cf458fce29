import {
  createMap,
  findTexture,
  mapMatrix,
  mergeScene,
  parseAse,
  parseAseInWorker,
  worldMeshes,
} from '@engine/ase-loader';
import { describe, expect, test } from 'vitest';
import {
  animation,
  block,
  EVERYTHING,
  file,
  helper,
  materials,
  mesh,
  object,
  positions,
  rows,
  TRIANGLE,
  uvs,
} from './support/ase';
import {
  bounds,
  codes,
  corners,
  expectClose,
  facing,
  fileCorners,
  node,
  placeAt,
  verticesAt,
} from './support/geometry';

const everything = parseAse(EVERYTHING);
const parents = (scene) => scene.nodes.map(({ name, parent }) => `${name}<${scene.nodes[parent]?.name ?? ''}`);

describe('the hierarchy', () => {
  test('is Y up, with meshes in the space of their nodes, and scales', () => {
    const scene = parseAse(file(object('a', { matrix: ['0 1 0', '-1 0 0', '0 0 1', '1 2 3'] }, mesh())), { scale: 2 });
    expect(scene.nodes[0].worldMatrix).toEqual([0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 2, 6, -4, 1]);
    expectClose(scene.nodes[0].mesh.positions.subarray(0, 3), [-4, -6, -2]);
    expectClose(fileCorners(scene), [0, 0, 0, 5, 0, 0, 0, 6.5, 0]);
  });

  test('keeps duplicate names, takes the nearest earlier parent, and puts a later one first', () => {
    const scene = parseAse(
      file(helper('a'), helper('a'), helper('b', { parent: 'a' }), helper('c', { parent: 'd' }), helper('d')),
    );
    expect(scene.nodes.map(({ name, parent }) => name + parent)).toEqual(['a-1', 'a-1', 'b1', 'd-1', 'c3']);
  });

  test('makes roots of nodes with a missing parent and of one node in a cycle', () => {
    const scene = parseAse(
      file(helper('a', { parent: 'gone' }), helper('b', { parent: 'c' }), helper('c', { parent: 'b' })),
    );
    expect([parents(scene), codes(scene)]).toEqual([
      ['a<', 'c<', 'b<c'],
      ['BAD_PARENT', 'BAD_PARENT'],
    ]);
  });

  test('gives a group one node, whether or not the file has a helper for it', () => {
    const scene = parseAse(
      file(block('GROUP "outer"', helper('a'), block('GROUP "inner"', helper('inner'), helper('b')))),
    );
    expect(parents(scene)).toEqual(['outer<', 'a<outer', 'inner<outer', 'b<inner']);
    expect(scene.nodes.map(({ kind }) => kind)).toEqual(['group', 'helper', 'group', 'helper']);
  });

  test('has cameras, lights, targets and shapes', () => {
    const eye = node(everything, 'eye');
    expect([eye.camera, everything.nodes[eye.target].name]).toEqual([{ fov: 1, near: 0, far: 100 }, 'eye.Target']);
    expect(eye.worldMatrix).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 10, 1]);
    const color = { r: 1, g: 0.5, b: 0 };
    expect(node(everything, 'lamp').light).toEqual({
      type: 'spot',
      color,
      intensity: 2,
      enabled: true,
      innerAngle: Math.PI / 4,
      outerAngle: Math.PI / 2,
    });
    expect(node(everything, 'path').lines).toEqual([
      { closed: true, points: Float32Array.of(0, 0, 0, 2.5, 0, 0, 0, 0, -3.25) },
    ]);
    expect(everything.warnings).toEqual([]);
  });
});

describe('meshes', () => {
  const tilted = ['0 0 0', '1 0 1', '0 1 0'];
  const normals = (text, order = [0, 1, 2]) =>
    block(
      'MESH_NORMALS',
      '*MESH_FACENORMAL 0 0 0 1',
      order.map((vertex) => `*MESH_VERTEXNORMAL ${vertex} ${[text].flat()[vertex] ?? text}`),
    );

  test.each([
    ['turned', ['0 1 0', '-1 0 0', '0 0 1', '0 0 0'], '0 1 1'],
    ['mirrored', ['-1 0 0', '0 1 0', '0 0 1', '0 0 0'], '1 0 1'],
    ['unevenly scaled', ['4 0 0', '0 1 0', '0 0 1', '0 0 0'], '-4 0 1'],
  ])('on a %s node face outward, with normals in its space, in world space, zero or absent', (_, matrix, local) => {
    for (const extra of [normals(local), normals('-1 0 1'), normals('0 0 0'), []]) {
      const scene = parseAse(file(object('a', { matrix }, mesh(tilted, undefined, extra))));
      expectClose(fileCorners(scene, 'normals'), Array(3).fill([-0.7071, 0, 0.7071]));
      expectClose(fileCorners(scene), [0, 0, 0, 1, 0, 1, 0, 1, 0]);
      expect(
        facing({ nodes: [{ ...scene.nodes[0], worldMatrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }] }),
      ).toBeCloseTo(1);
    }
  });

  test('find the normal of each corner when the three come in another order', () => {
    const scene = parseAse(
      file(object('a', {}, mesh(undefined, undefined, normals(['0 0 1', '0.6 0 0.8', '0 0.6 0.8'], [2, 1, 0])))),
    );
    expectClose(fileCorners(scene, 'normals'), [0, 0, 1, 0.6, 0, 0.8, 0, 0.6, 0.8]);
  });

  test('link smoothing groups through a face that is in both', () => {
    const faces = [
      'A: 0 B: 1 C: 2 *MESH_SMOOTHING 1',
      'A: 0 B: 2 C: 3 *MESH_SMOOTHING 32',
      'A: 0 B: 3 C: 1 *MESH_SMOOTHING 1,32',
    ];
    const scene = parseAse(file(object('a', {}, mesh(['0 0 0', '1 0 0', '0 1 0', '0 0 1'], faces))));
    expectClose(
      fileCorners(scene, 'normals').filter((_, i) => i % 3 === 0),
      Array(9).fill(0.57735),
    );
  });

  test('keep every UV channel under its number, and follow a mirrored winding', () => {
    const plate = node(everything, 'plate').mesh;
    expect(plate.uvs.map(({ channel }) => channel)).toEqual([1, 3]);
    const [red] = worldMeshes(everything);
    expectClose(corners(red, red.uvs, 2), [0, 0, 1, 0, 0, 1]);
    expectClose(plate.uvs[1].values, Array(8).fill(0.5));
  });

  test('take UVs from face maps, or by vertex where no faces are listed', () => {
    const values = ['0 0 0', '1 0 0', '0.25 1 0'];
    const faceMaps = block(
      'MESH_FACEMAPLIST',
      block(
        'MESH_FACEMAP 0',
        values.map((value) => `*MESH_FACEMAPVERT ${value}`),
      ),
    );
    for (const extra of [faceMaps, uvs(values)[0]]) {
      expectClose(
        parseAse(file(object('a', {}, mesh(undefined, undefined, extra)))).nodes[0].mesh.uvs[0].values,
        [0, 0, 1, 0, 0.25, 1],
      );
    }
  });

  test('read all three dialects of skin weights, and keep the four strongest', () => {
    const names = ['a', 'b', 'c', 'd', 'e'];
    const weights = [1, 2, 4, 8, 6];
    const inObject = [
      block(
        'BONE_LIST',
        names.map((name, i) => block(`BONE ${i}`, `*BONE_NAME "${name}"`)),
      ),
      block(
        'MESH_WVERTEXS',
        block(
          'MESH_WEIGHT 1',
          weights.map((weight, i) => `*BONE_BLENGING_WEIGHT ${i} ${weight}`),
        ),
      ),
    ];
    const inMesh = block(
      'MESH_WEIGHTS',
      '*MESH_NUMVERTEX 3',
      block(
        'MESH_BONE_LIST',
        rows(
          'MESH_BONE_NAME',
          names.map((name) => `"${name}"`),
        ),
      ),
      block(
        'MESH_BONE_VERTEX_LIST',
        `*MESH_BONE_VERTEX 1 2.5 0 0 ${weights.map((weight, i) => `${i} ${weight}`).join(' ')} -1 0`,
      ),
    );
    const apart = block(
      'MESH_SOFTSKINVERTS',
      'skin',
      '3',
      '0',
      `5 ${names.map((name, i) => `"${name}" ${weights[i]}`).join(' ')}`,
      '0',
    );
    for (const body of [
      object('skin', {}, mesh(), inObject),
      object('skin', {}, mesh(undefined, undefined, inMesh)),
      object('skin', {}, mesh()) + apart,
    ]) {
      const scene = parseAse(file(...names.map((name) => helper(name)), body));
      const { skin } = node(scene, 'skin').mesh;
      const bound = [...skin.indices].map((joint) => scene.nodes[skin.joints[joint]].name);
      expect([bound[0], ...bound.slice(4, 8), ...codes(scene)]).toEqual(['skin', 'd', 'e', 'c', 'b', 'BAD_SKIN']);
      expectClose(skin.weights.subarray(0, 8), [1, 0, 0, 0, 0.4, 0.3, 0.2, 0.1]);
    }
  });

  test('merge into one that still follows the clips', () => {
    const merged = mergeScene(everything);
    expect(merged.nodes.filter((entry) => entry.mesh).map(({ name }) => name)).toEqual(['flag', 'merged']);
    for (const time of [0, 0.4, 1]) {
      expectClose(
        verticesAt(merged, 'merged', time),
        ['plate', 'leaning', 'swelling', 'sleeve'].flatMap((name) => verticesAt(everything, name, time)),
      );
    }
    expectClose(bounds(fileCorners(merged)), bounds(fileCorners(everything)));
    expect(facing(merged)).toBeCloseTo(facing(everything));
    expect(node(mergeScene(everything, { skinned: false }), 'merged').mesh.skin).toBeUndefined();
  });

  test('merge into one that casts and receives shadows if any of them does', () => {
    const flagged = (name, cast, receive) =>
      object(name, {}, mesh(), `*PROP_CASTSHADOW ${cast} *PROP_RECVSHADOW ${receive}`);
    const merged = (...objects) => mergeScene(parseAse(file(...objects))).nodes.at(-1);
    expect(merged(flagged('a', 0, 0), flagged('b', 0, 1))).toMatchObject({
      castsShadows: false,
      receivesShadows: true,
    });
    expect(merged(flagged('a', 0, 0), object('b', {}, mesh())).castsShadows).toBeUndefined();
  });

  test('without a colour each get a grey of their own', () => {
    const scene = parseAse(file(object('a', {}, mesh())));
    worldMeshes(scene)[0].color.r = 0;
    expect(worldMeshes(scene)[0].color.r).toBe(0.8);
  });
});

describe('materials', () => {
  test('wrap face ids round the sub-materials, and fall back to the parent in an empty slot', () => {
    const members = [0, 2].map((slot) => block(`SUBMATERIAL ${slot}`, `*MATERIAL_NAME "slot ${slot}"`));
    const faces = [5, 1, 3].map((id) => `A: 0 B: 1 C: 2 *MESH_MTLID ${id}`);
    const scene = parseAse(
      file(materials(['*MATERIAL_NAME "all"', ...members]), object('a', {}, mesh(TRIANGLE, faces), '*MATERIAL_REF 0')),
    );
    expect(scene.nodes[0].mesh.parts.map(({ material }) => material.name)).toEqual(['slot 2', 'all', 'slot 0']);
  });

  test('have opacity, two sides, and maps of every kind', () => {
    const maps = [
      block('MAP_REFLECT', '*MAP_AMOUNT 0.3', '*BITMAP "sky.jpg"'),
      block('MAP_BUMP', '*MAP_AMOUNT 0.5', block('MAP_GENERIC', '*BITMAP "\\\\server\\n.tga"', '*UVW_V_OFFSET 0.5')),
      block('MAP_OPACITY', '*BITMAP "None"'),
    ];
    const [material] = parseAse(
      file(materials(['*MATERIAL_TRANSPARENCY 0.25', '*MATERIAL_TWOSIDED', ...maps])),
    ).materials;
    expect(material).toMatchObject({ opacity: 0.75, twoSided: true });
    expect(material.maps).toEqual({
      reflection: createMap({ path: 'sky.jpg', amount: 0.3 }),
      bump: createMap({ path: '\\\\server\\n.tga', amount: 0.5, vOffset: 0.5 }),
    });
  });

  test('keep their own numbers in exports that were joined end to end', () => {
    const one = (name) => file(materials([`*MATERIAL_NAME "${name}"`]), object(name, {}, mesh(), '*MATERIAL_REF 0'));
    expect(worldMeshes(parseAse(one('a') + one('b'))).map(({ material }) => material.name)).toEqual(['a', 'b']);
  });

  test('tile and turn about the middle of the image', () => {
    expectClose(mapMatrix(createMap({ uTiling: 2, uOffset: 0.25 })), [2, 0, 0, 1, -1, 0]);
    expectClose(mapMatrix(createMap({ angle: Math.PI / 2 })), [0, 1, -1, 0, 1, 0]);
  });

  test.each([
    ['C:\\art\\MAPS\\Wood.PNG', 'maps/wood.png'],
    ['..\\..\\wood.png', 'wood.png'],
    ['//base/textures/stone', 'textures/stone.tga'],
    ['D:wood.bmp', 'wood.png'],
    ['stone.tga', 'textures/stone.tga'],
    ['\\\\server\\share\\gone.png', undefined],
    ['..', undefined],
  ])('find %s beside the model', (path, found) => {
    expect(findTexture(path, ['wood.png', 'maps/wood.png', 'textures/stone.tga'])).toBe(found);
  });
});

describe('a worker', () => {
  test('gives the same scene, reports progress, and passes errors on', async () => {
    const progress = [];
    const padded =
      EVERYTHING + helper('filler', {}, '*UNKNOWN 1 2 3\n'.repeat(600_000), animation(positions('0 1 2 3')));
    const scene = await parseAseInWorker(padded, { scale: 2, onProgress: (fraction) => progress.push(fraction) });
    expect(scene).toEqual(parseAse(padded, { scale: 2 }));
    expect(placeAt(scene, 'filler', 0)).toEqual([2, 4, 6]);
    expect(progress.length).toBeGreaterThan(1);
    expect(progress).toEqual([...progress.slice(0, -1).sort(), 1]);
    await expect(parseAseInWorker('ASEF')).rejects.toMatchObject({ code: 'WRONG_FORMAT' });
  });

  test('stops when its signal is aborted', async () => {
    const controller = new AbortController();
    const pending = parseAseInWorker(EVERYTHING, { signal: controller.signal });
    controller.abort(new Error('Enough.'));
    await expect(pending).rejects.toThrow('Enough.');
  });
});
