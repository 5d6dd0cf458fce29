// A survey follows most meshes without reading them. The oracle is a new survey, which has to read them all.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import '@babylonjs/core/Materials/Textures/texture.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { createRandom } from '@engine/math';
import { sourceOf } from '@engine/scene-reader';
import { SCENES, withScene } from '@engine/test-kit/scenes';
import { expect, test } from 'vitest';
import { MeshRecords } from '../../src/shadows/scene/mesh-records';
import { Survey } from '../../src/shadows/scene/survey';

const toggle = (object, key, a, b) => object && (object[key] = object[key] === a ? b : a);
const materialOf = (mesh) => mesh.material?.subMaterials?.[0] ?? mesh.material;
const smallBox = (mesh) => Object.assign(CreateBox('small', { size: 0.5 }), { material: materialOf(mesh) });

/** Each is given a mesh or an instance, the mesh that holds its geometry, and the application's choices. */
const CHANGES = {
  move: (mesh) => (mesh.position.x += 0.5),
  'move the parent': (mesh) => mesh.parent && (mesh.parent.position.y += 0.5),
  'move and stop receiving': (mesh, own) => ((mesh.position.z += 0.5), toggle(own, 'receiveShadows', true, false)),
  flatten: (mesh) => toggle(mesh.scaling, 'y', 0, 1),
  freeze: (mesh) => (mesh.isWorldMatrixFrozen ? mesh.unfreezeWorldMatrix() : mesh.freezeWorldMatrix()),
  disable: (mesh) => mesh.setEnabled(!mesh.isEnabled(false)),
  hide: (mesh) => toggle(mesh, 'isVisible', false, true),
  fade: (_, own) => toggle(own, 'visibility', 0.5, 1),
  leave: (mesh, _, { absent }) => (mesh.getScene().removeMesh(mesh), absent.push(mesh)),
  return: (mesh, _, { absent }) => absent.length > 0 && mesh.getScene().addMesh(absent.pop()),
  'go to infinity': (mesh) => toggle(mesh, 'infiniteDistance', true, false),
  metadata: (mesh) => (mesh.metadata = { castsShadows: mesh.metadata?.castsShadows === false }),
  'casts rule': (mesh, _, { refused }) => refused.delete(mesh) || refused.add(mesh),
  setCasting: (mesh, _, { setCasting }) => setCasting(mesh),
  'setCasting on the source': (_, own, { setCasting }) => setCasting(own),
  'stand-in': (mesh, _, { setStandIn }) => setStandIn(mesh),
  'vertex alpha': (_, own) => toggle(own, 'hasVertexAlpha', true, false),
  side: (_, own) => toggle(own, 'sideOrientation', 0, 1),
  'fill mode': (_, own) => toggle(own, 'overrideRenderingFillMode', 1, null),
  unindexed: (_, own) => toggle(own, 'isUnIndexed', true, false),
  'shorter run': (_, own) => toggle(own.subMeshes?.[0], 'indexCount', 3, 6),
  'later run': (_, own) => toggle(own.subMeshes?.[0], 'indexStart', 3, 0),
  'other geometry': (_, own) => {
    const box = CreateBox('other', { size: 3 });
    box.geometry.applyToMesh(own);
    box.dispose();
  },
  'other vertices': (_, own) => {
    const positions = own.getVerticesData('position');
    if (positions)
      own.setVerticesData(
        'position',
        Array.from(positions, (value: number) => 1.25 * value),
        true,
      );
  },
  'level of detail': (_, own) => own.isBlocked || own.hasLODLevels || own.addLODLevel(20, smallBox(own)),
  'walk away': (mesh) => toggle(mesh.getScene().activeCamera.position, 'z', -30, -9),
  'thin instances': (_, own) =>
    own.geometry && own.thinInstanceSetBuffer('matrix', Float32Array.from(Matrix.Translation(0, 2, 0).asArray())),
  bone: (_, own) => own.skeleton?.bones[1].translate(new Vector3(0, 0.5, 0)),
  'no skeletons': (mesh) => toggle(mesh.getScene(), 'skeletonsEnabled', false, true),
  'no skeleton': (_, own) => (own.skeleton = null),
  'other material': (_, own) => (own.material = materialOf(own)?.clone('other') ?? null),
  glass: (_, own) => toggle(materialOf(own), 'alpha', 0.4, 1),
  'alpha test': (_, own) => toggle(materialOf(own), 'transparencyMode', 1, null),
  'cut-off': (_, own) => toggle(materialOf(own), 'alphaCutOff', 0.9, 0.4),
  'slide the holes': (_, own) => toggle(materialOf(own)?.getAlphaTestTexture(), 'uOffset', 0.5, 0),
  'both sides': (_, own) => toggle(materialOf(own), 'backFaceCulling', false, true),
  wireframe: (mesh) => toggle(mesh.getScene(), 'forceWireframe', true, false),
  clip: (_, own) =>
    materialOf(own) && (materialOf(own).clipPlane = materialOf(own).clipPlane ? null : new Plane(0, 1, 0, 0)),
  'own rule of blending': (_, own, { blended }) => {
    if (materialOf(own)) materialOf(own).needAlphaBlendingForMesh = (mesh) => blended.has(mesh);
    if (!blended.delete(own)) blended.add(own);
  },
};

function describeCasters({ copies, boxes }) {
  return copies.items.slice(0, copies.length).map(({ caster, copy, figure }, index) => {
    const { owner, part, run, opacity, usesMaterial, anchor, source } = caster;
    const holes = part.isAlphaTested ? [part.material.alphaCutOff, part.material.getAlphaTestTexture()?.uOffset] : [];
    const place = [...anchor.matrices.slice(16 * copy, 16 * copy + 16), ...boxes.slice(6 * index, 6 * index + 6)];
    const look = [opacity, usesMaterial, figure > 0, part.sides, holes];
    return JSON.stringify([owner.mesh.uniqueId, [...run.triangles], [...source.positions], place, look]);
  });
}

function summarise(survey) {
  const { shown, still, moving } = survey;
  return {
    casters: [...describeCasters(still), ...describeCasters(moving)].sort(),
    shown: shown.items
      .slice(0, shown.length)
      .map(({ mesh, receives, drawn }) => [mesh.uniqueId, drawn.isShown && receives]),
  };
}

/** Keeps a survey of the scene, and gives a function that draws frames and compares each with a new survey. */
function watch(scene) {
  scene.activeCamera = new FreeCamera('eye', new Vector3(0, 0, -9), scene);
  const records = new MeshRecords();
  const [castings, standIns] = [new Map(), new Map()];
  const choices = {
    absent: [],
    refused: new Set(),
    blended: new Set(),
    setCasting(mesh) {
      castings.set(mesh, { undefined: false, false: true }[castings.get(mesh)]);
      records.setCasting(mesh, castings.get(mesh));
    },
    setStandIn(mesh) {
      if (mesh.name === 'small' || standIns.has(mesh)) return;
      standIns.set(mesh, smallBox(mesh));
      records.setStandIn(mesh, standIns.get(mesh), mesh);
    },
  };
  const settings = { casts: (mesh) => (choices.refused.has(mesh) ? false : undefined) };
  const visited = [];
  const survey = new Survey(scene, records, settings, { version: 0, visit: ({ mesh }) => visited.push(mesh) < 0 });
  let cached = [];
  const step = (label, frames = 1) => {
    for (let frame = 0; frame < frames; frame++) {
      scene._frameId++;
      scene.incrementRenderId();
      scene.activeCamera.getViewMatrix();
      visited.length = survey.changes.length = 0;
      survey.run(scene.activeCamera);
      const still = describeCasters(survey.still);
      if (survey.changes.length === 0) expect(still, `${label}: the cached maps were not told`).toEqual(cached);
      cached = still;
    }
    const afresh = new MeshRecords();
    for (const [mesh, casting] of castings) afresh.setCasting(mesh, casting);
    for (const [mesh, standIn] of standIns) afresh.setStandIn(mesh, standIn, mesh);
    const oracle = new Survey(scene, afresh, settings, { version: 0, visit: () => false });
    oracle.run(scene.activeCamera);
    expect(summarise(survey), label).toEqual(summarise(oracle));
  };
  const change = (name, mesh) => {
    CHANGES[name](mesh, sourceOf(mesh), choices);
    step(name);
  };
  step('at first', 12);
  return { survey, step, change, visited };
}

test.each(['a cube', 'an instance', 'a skin', 'an alpha test'])('each change is noticed at once: %s', async (entry) => {
  const runs = Object.keys(CHANGES).map((name) => [name, name, name, 'return']);
  runs.push(['freeze', 'flatten', 'flatten'], ['level of detail', 'walk away', 'move', 'walk away']);
  for (const run of runs) {
    await withScene(SCENES[entry], (scene) => {
      const mesh = scene.meshes.at(-1);
      // A mesh that shares its material and geometry, and is read before it.
      sourceOf(mesh).clone('twin');
      scene.meshes.reverse();
      const { step, change } = watch(scene);
      for (const each of run) {
        change(each, mesh);
        step(`after ${each}`, 2);
      }
    });
  }
});

test.each(Object.keys(SCENES).map((name, index) => [name, index]))('a seeded run of changes: %s', (entry, seed) =>
  withScene(SCENES[entry], (scene) => {
    const random = createRandom(seed + 1);
    const pick = (list) => list[Math.floor(random() * list.length)];
    new Mesh('empty', scene);
    const { step, change } = watch(scene);
    for (let i = 0; i < 25; i++) {
      const mesh = pick(scene.meshes.filter(({ name }) => name !== 'small'));
      if (mesh) change(pick(Object.keys(CHANGES)), mesh);
      if (random() < 0.3) step('at rest', 10);
    }
  }),
);

test('a mesh that only moves is not read again, until its lights change', () =>
  withScene(SCENES['a skin'], (scene) => {
    const [mesh] = scene.meshes;
    const { step, change, visited } = watch(scene);
    for (const name of ['move', 'bone']) {
      change(name, mesh);
      expect(visited).toHaveLength(0);
    }
    const first = new HemisphericLight('first', Vector3.Up(), scene);
    step('a new light');
    expect(visited).toHaveLength(1);
    first.dispose();
    new HemisphericLight('second', Vector3.Up(), scene);
    step('another light in its place');
    expect(visited).toHaveLength(1);
  }));
