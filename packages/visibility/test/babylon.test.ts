import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { bakePvs, type Pvs } from '@engine/visibility';
import { enableCulling, type CullingOptions } from '@engine/visibility/babylon';
import { describe, expect, test } from 'vitest';
import { boxAround } from './oracle';
import { EAST, hall } from './scenes';

function createScene() {
  const scene = new Scene(new NullEngine());
  const camera = new FreeCamera('camera', new Vector3(-8, 1.5, 3), scene);
  camera.rotation.y = Math.PI / 2;
  const level = new Mesh('hall', scene);
  level.setVerticesData('position', [...hall().positions]);
  level.setIndices(hall().indices);
  level.material = Object.assign(new StandardMaterial('hall', scene), { backFaceCulling: false });
  scene.getEngine().getCaps().instancedArrays = true;
  const wall = CreateBox('wall', { width: 0.2, height: 4, depth: 7, updatable: true }, scene);
  wall.position.set(0, 1.5, 3);
  // Of the plain meshes of a material the first is always read, so this lets the crate go unread.
  CreateBox('behind the eye', {}, scene).position.set(-11, 1, 3);
  const crate = CreateBox('crate', {}, scene);
  crate.position.set(8, 1, 3);
  const drawn = () => {
    scene.render();
    return scene.meshes.filter((mesh) => camera.isActiveMesh(mesh as Mesh)).map(({ name }) => name);
  };
  return { scene, camera, level, wall, crate, drawn };
}

test('one line culls with no bake, touches nothing of the scene, and is undone by dispose', async () => {
  const { scene, level, crate, drawn } = createScene();
  const indices = level.getIndices();
  const culling = await enableCulling(scene);
  await expect(enableCulling(scene)).rejects.toMatchObject({ code: 'ALREADY_CULLED' });
  expect([drawn(), culling.pvs, culling.isVisible(crate)]).toEqual([['hall', 'wall'], null, false]);
  expect([crate.isVisible, crate.isEnabled(), level.subMeshes.length, level.getIndices() === indices]).toEqual([
    true,
    true,
    1,
    true,
  ]);

  culling.enabled = false;
  expect(drawn()).toContain('crate');
  culling.enabled = true;
  culling.dispose();
  expect(drawn()).toContain('crate');
  await enableCulling(scene);
  expect(drawn()).not.toContain('crate');
});

const skin = (mesh: Mesh, x: number) => {
  mesh.skeleton = new Skeleton('rig', 'rig', mesh.getScene());
  new Bone('root', mesh.skeleton, null, Matrix.Identity()).position = new Vector3(x, 0, 0);
  mesh.setVerticesData('matricesIndices', new Float32Array(96));
  mesh.setVerticesData(
    'matricesWeights',
    new Float32Array(96).map((_, i) => +(i % 4 === 0)),
  );
};
const matte = (settings: Partial<StandardMaterial>) => Object.assign(new StandardMaterial('matte'), settings);

const CHANGES: Record<string, (parts: ReturnType<typeof createScene>) => unknown> = {
  'the crate moves': ({ crate }) => (crate.position.x = -3),
  'a bone carries the crate': ({ crate }) => skin(crate, -11),
  'the crate gets a thin instance': ({ crate }) => crate.thinInstanceAdd(Matrix.Translation(-11, 0, 0)),
  'a thin instance is moved on the GPU alone': ({ crate, drawn }) => {
    crate.thinInstanceSetBuffer('matrix', Float32Array.from(Matrix.Identity().asArray()), 16, false);
    drawn();
    crate.thinInstancePartialBufferUpdate('matrix', Float32Array.of(-11), 12);
  },
  'the crate is drawn over the walls': ({ crate }) => (crate.renderingGroupId = 1),
  'the crate ignores depth': ({ crate }) => (crate.material = matte({ depthFunction: 0x0207 })),
  "the crate's material, which others share, comes to ignore depth": ({ scene }) =>
    (scene.defaultMaterial.depthFunction = 0x0207),
  'the crate is given new vertices': ({ crate }) => crate.bakeTransformIntoVertices(Matrix.Translation(-11, 0, 0)),
  "the crate's parent moves": ({ crate, drawn }) => {
    const parent = (crate.parent = new TransformNode('cart'));
    drawn();
    parent.position.x = -11;
  },
  'the crate is shown again somewhere else': ({ crate, drawn }) => {
    crate.setEnabled(false);
    drawn();
    crate.position.x = -3;
    drawn();
    crate.setEnabled(true);
  },
  'the crate is to be always active': ({ crate }) => (crate.alwaysSelectAsActiveMesh = true),
  'a wall that turned to glass while hidden comes into view': ({ wall, camera, drawn }) => {
    const glass = CreateBox('glass', { size: 9 });
    glass.position.set(4, 1.5, 3);
    glass.scaling.x = 0.1;
    drawn();
    glass.visibility = 0.5;
    drawn();
    wall.position.y = camera.position.y + 9;
  },
  'the wall moves': ({ wall }) => (wall.position.y = 9),
  'the wall is disabled': ({ wall }) => wall.setEnabled(false),
  'the wall is disposed of': ({ wall }) => wall.dispose(),
  'the wall is on another layer': ({ wall }) => (wall.layerMask = 0x10000000),
  'the wall turns to glass': ({ wall }) => (wall.material = matte({ alpha: 0.5 })),
  'the wall fades': ({ wall }) => (wall.visibility = 0.9),
  'the wall writes no depth': ({ wall }) => (wall.material = matte({ disableDepthWrite: true })),
  "the wall's vertices change": ({ wall }) =>
    wall.updateMeshPositions((positions) => positions.forEach((at, i) => (positions[i] = at / 50)), false),
  'the wall has a clip plane': ({ wall }) => (wall.material = matte({ clipPlane: new Plane(0, 1, 0, 0) })),
  'the scene has a second clip plane': ({ scene }) => (scene.clipPlane2 = new Plane(-1, 0, 0, 2)),
  'the wall is past a null level of detail': ({ wall }) => wall.addLODLevel(4, null),
  'the near plane is inside the wall': ({ camera }) => (camera.position.x = -1),
  'the eye is inside the wall': ({ camera }) => Object.assign(camera, { minZ: 0.01 }).position.set(0, 1.5, 3),
};

describe.each(['no bake', 'a bake'])('with %s, a crate shows in the very frame that', (kind) => {
  let pvs: Pvs | undefined;
  test.each(Object.keys(CHANGES))('%s', async (name) => {
    const parts = createScene();
    const { scene, level, wall, drawn } = parts;
    const options = kind === 'a bake' ? { meshes: [level, wall], cellSize: 6, pvs } : {};
    pvs = (await enableCulling(scene, options)).pvs ?? undefined;
    expect([drawn(), drawn()].flat()).not.toContain('crate');
    CHANGES[name](parts);
    expect(drawn()).toContain('crate');
  });
});

test('a wall that is built, or comes to rest, hides; and a coin that is picked up stops nothing', async () => {
  const { scene, wall, drawn } = createScene();
  const coin = CreateBox('coin', { size: 0.2 }, scene);
  coin.position.set(-4, 1, 3);
  const culling = await enableCulling(scene, { cellSize: 6 });
  coin.dispose();
  expect([drawn(), culling.displaced]).toEqual([['hall', 'wall'], coin]);
  for (let frame = 0; frame < 3; frame++) {
    wall.updateMeshPositions((positions) => (positions[1] *= 1.01), false);
    drawn();
  }
  expect(Array.from({ length: 10 }, drawn).at(-1)).toEqual(['hall', 'wall']);
  wall.dispose();
  CreateBox('new wall', { size: 7 }, scene).position.set(0, 1.5, 3);
  expect(drawn()).toEqual(['hall', 'new wall']);
});

test('the bake narrows only while the eye is in front of its walls, and follows its doors', async () => {
  const { scene, camera, level, wall, drawn } = createScene();
  camera.minZ = 0.05;
  const culling = await enableCulling(scene, { meshes: [level], doors: { gate: wall }, cellSize: 6 });
  const seesEast = () => (drawn(), culling.view.isBoxVisible(boxAround(EAST, 0.5)));
  expect([culling.pvs.doors, seesEast()]).toEqual([['gate'], false]);
  wall.position.y = 9;
  expect([seesEast(), culling.displaced, culling.view.cell >= 0]).toEqual([true, null, true]);
  wall.position.y = 1.5;
  expect(seesEast()).toBe(false);
  level.material.backFaceCulling = true;
  expect([seesEast(), culling.view.cell]).toEqual([true, -1]);
});

test('a mesh that a shader may move is culled only by a reach that is given', async () => {
  const isDrawn = async (options: CullingOptions) => {
    const { scene, crate, drawn } = createScene();
    crate.material = new ShaderMaterial('wind', scene, {
      vertexSource: 'void main(){}',
      fragmentSource: 'void main(){}',
    });
    await enableCulling(scene, options);
    return drawn().includes('crate') && drawn().includes('crate');
  };
  const warnings: string[] = [];
  expect(await isDrawn({ onWarning: (text) => warnings.push(text) })).toBe(true);
  expect(warnings).toEqual([expect.stringMatching(/"crate".*vertexReach/)]);
  expect([await isDrawn({ vertexReach: () => 1 }), await isDrawn({ vertexReach: () => 9 })]).toEqual([false, true]);
});

test('meshes that are frozen as active are not those of one view', async () => {
  const { scene, drawn } = createScene();
  await enableCulling(scene);
  drawn();
  scene.executeWhenReady = (ready) => ready();
  scene.freezeActiveMeshes();
  expect(drawn()).toContain('crate');
});

test('a hidden caster counts when its shadow is seen, and a frozen view stays put', async () => {
  const { scene, camera, crate, drawn } = createScene();
  const culling = await enableCulling(scene);
  drawn();
  const light = new PointLight('light', new Vector3(11, 1, 3), scene);
  expect([culling.isLightVisible(light), culling.isShadowVisible(light, crate)]).toEqual([true, true]);
  light.range = 5;
  expect([culling.isLightVisible(light), culling.isShadowVisible(light, crate)]).toEqual([false, false]);
  culling.frozen = true;
  camera.position.x = 4;
  expect(drawn()).toContain('culled');
  expect(drawn()).not.toContain('crate');
  culling.frozen = false;
  expect(drawn()).toEqual(['hall', 'crate']);
});

test('a bake that is cancelled, or whose scene goes, leaves the scene as it was', async () => {
  const { scene, drawn } = createScene();
  const controller = new AbortController();
  const baking = enableCulling(scene, { bake: true, signal: controller.signal });
  expect(drawn()).not.toContain('crate');
  controller.abort(new Error('enough'));
  await expect(baking).rejects.toThrow('enough');
  expect(drawn()).toContain('crate');
  const again = enableCulling(scene, { bake: true });
  scene.dispose();
  await expect(again).rejects.toMatchObject({ code: 'SCENE_DISPOSED' });
});

test('a Babylon whose private parts have changed is named, and the scene is left alone', async () => {
  const { scene, drawn } = createScene();
  Object.assign(scene.cameras[0], { _getFirstPostProcess: undefined });
  await expect(enableCulling(scene)).rejects.toMatchObject({ code: 'UNSUPPORTED_BABYLON' });
  Reflect.deleteProperty(scene.cameras[0], '_getFirstPostProcess');
  expect(drawn()).toContain('crate');
});

test('a see-through wall hides nothing, and a bake of other meshes is refused', async () => {
  const { scene, wall, drawn } = createScene();
  await expect(enableCulling(scene, { pvs: await bakePvs(hall()) })).rejects.toMatchObject({ code: 'PVS_MISMATCH' });
  wall.material = Object.assign(new StandardMaterial('glass', scene), { alpha: 0.5 });
  await enableCulling(scene);
  expect(drawn()).toContain('crate');
});

test('glass hides nothing where it shares a mesh that has no indices', async () => {
  const { scene, wall, drawn } = createScene();
  wall.convertToUnIndexedMesh().setIndices([]);
  const glass = Object.assign(new StandardMaterial('glass', scene), { alpha: 0.5 });
  wall.material = Object.assign(new MultiMaterial('both', scene), { subMaterials: [glass, scene.defaultMaterial] });
  wall.subMeshes = [];
  new SubMesh(0, 0, 24, 0, 0, wall);
  new SubMesh(1, 24, 12, 0, 0, wall);
  await enableCulling(scene);
  expect(drawn()).toContain('crate');
});

test('a view that is frozen before the first frame keeps that frame, and outlines in three colours', async () => {
  const { scene, camera, drawn } = createScene();
  const culling = await enableCulling(scene);
  culling.frozen = true;
  drawn();
  camera.position.x = 4;
  expect(drawn()).not.toContain('crate');
  const [positions, colours] = ['position', 'color'].map((kind) => scene.getMeshByName('culled').getVerticesData(kind));
  const spans = new Map<number, number[]>();
  for (let i = 0; 3 * i < positions.length; i++) {
    const [low, high] = spans.get(colours[4 * i + 1]) ?? [Infinity, -Infinity];
    spans.set(colours[4 * i + 1], [Math.min(low, positions[3 * i]), Math.max(high, positions[3 * i])]);
  }
  // By how green they are: red behind the wall, grey behind the eye, and yellow from the eye forward.
  const [red, grey, yellow] = [...spans].sort(([a], [b]) => a - b).map(([, span]) => span);
  expect([red[0] >= 0, red[1], grey[0], Math.round(yellow[0]), yellow[1] > -8]).toEqual([true, 12, -12, -8, true]);
});
