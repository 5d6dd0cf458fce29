import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/core/Animations/animatable.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { randomBetween } from '@engine/math';
import { KIT_FILES, planRooms, PROPS, SIDE } from './rooms';

type Random = () => number;

function paint(mesh: Mesh, random: Random): Mesh {
  const diffuseColor = Color3.FromHSV(360 * random(), 0.7, 1);
  return Object.assign(mesh, { material: Object.assign(new StandardMaterial('paint'), { diffuseColor }) });
}

const place = (random: Random) => new Vector3(4 * SIDE * random(), 2 * random(), 4 * SIDE * random());

/** The rooms from the kit, as instances of meshes that are only in containers, with trees and walking characters. */
async function addKit(scene: Scene, random: Random) {
  const loads = KIT_FILES.map(async (name) => [name, await LoadAssetContainerAsync(`${name}.glb`, scene)] as const);
  const kit = Object.fromEntries(await Promise.all(loads));
  const add = (name: string, doNotInstantiate = false) =>
    kit[name].instantiateModelsToScene(undefined, false, { doNotInstantiate });
  const roots = planRooms(1).map(({ name, x, z, turn }, i) => {
    const root = add(name, i % 5 === 0).rootNodes[0] as TransformNode;
    root.position.set(x, 0, z);
    return root.rotate(Vector3.Up(), turn);
  });
  for (let i = 0; i < 2; i++) {
    const tree = add('pine').rootNodes[0] as TransformNode;
    tree.position.copyFrom(place(random)).y = 0;
    tree.scaling.scaleInPlace(0.06);
  }
  const clips = [0, 1, 2].flatMap(() => {
    const { rootNodes, animationGroups } = add('Rogue_Hooded', true);
    (rootNodes[0] as TransformNode).position.copyFrom(place(random)).y = 0;
    return animationGroups.filter(({ name }) => /Death_A$/.test(name)).map((clip) => clip.start().pause());
  });
  return { roots, pose: () => clips.forEach((clip) => clip.goToFrame(randomBetween(random, clip.from, clip.to))) };
}

/** The same rooms from boxes: the floor and half of the walls in one mesh, and the rest as instances. */
function addBoxes(random: Random) {
  const sources = [
    paint(CreateBox('wall', { width: 4, height: 4, depth: 0.3 }), random),
    paint(CreateSphere('prop', { segments: 4 }), random),
  ];
  const merged: Mesh[] = [];
  const roots = planRooms(1).flatMap(({ name, x, z, turn }, i): TransformNode[] => {
    const isFloor = name.startsWith('floor');
    const isProp = PROPS.includes(name);
    const isMerged = isFloor || (!isProp && i % 2 === 0);
    const size = isFloor ? { width: 4, height: 0.2, depth: 4 } : { width: 4, height: 4, depth: 0.3 };
    const mesh = isMerged ? CreateBox(name, size) : sources[+isProp].createInstance(name);
    mesh.position.set(x, isFloor ? -0.1 : isProp ? 0.5 : 2, z);
    mesh.rotation.y = turn;
    if (isMerged) merged.push(mesh as Mesh);
    return isMerged ? [] : [mesh];
  });
  paint(Mesh.MergeMeshes(merged), random).subdivide(2);
  return { roots, pose: () => {} };
}

/** A level, and the things that a game may do to it. */
export async function createRooms(scene: Scene, random: Random, withKit: boolean) {
  const camera = Object.assign(new FreeCamera('camera', new Vector3(), scene), { minZ: 0.1, maxZ: 200, fov: 1 });
  new HemisphericLight('sky', new Vector3(0.3, 1, 0.6), scene);
  const { roots, pose } = withKit ? await addKit(scene, random) : addBoxes(random);

  const coins = paint(CreateBox('coins', { size: 0.3 }), random);
  const matrices = new Float32Array(16 * 200);
  const scatter = (i: number) => Matrix.Translation(...place(random).asArray()).copyToArray(matrices, 16 * i);
  for (let i = 0; i < 200; i++) scatter(i);
  coins.thinInstanceSetBuffer('matrix', matrices, 16, false);
  coins.thinInstanceSetBuffer(
    'color',
    Float32Array.from({ length: 800 }, (_, i) => (i % 4 === 3 ? 1 : random())),
    4,
  );

  const blob = paint(CreateSphere('blob', { segments: 4 }), random);
  // Babylon leaves a mesh out of the first frame in which a target has any influence, with or without culling.
  const target = MorphTarget.FromMesh(blob, 'away', 0.01);
  target.setPositions(blob.getVerticesData('position').map((value, i) => value + [20, 0, 20][i % 3]));
  (blob.morphTargetManager = new MorphTargetManager()).addTarget(target);
  blob.position.y = 1;

  const addScreen = () => {
    const screen = paint(CreateBox('screen', { width: 12, height: 5, depth: 0.2, updatable: true }), random);
    screen.position.copyFrom(place(random));
    screen.rotation.y = 3 * random();
    return screen;
  };
  const screens = Array.from({ length: 5 }, addScreen);
  screens[0].addLODLevel(9, null);
  const pick = <T>(list: T[]) => list[Math.floor(random() * list.length)];
  const toggle = (change: (material: StandardMaterial) => unknown) => () =>
    change(pick(screens).material as StandardMaterial);
  const changes: Record<string, () => unknown> = {
    move: () => pick(roots).position.addInPlaceFromFloats(random() - 0.5, 0, random() - 0.5),
    turn: () => (pick(screens).rotation.y += 1),
    enable: () => pick(roots).setEnabled(random() < 0.7),
    mirror: () => (pick(screens).scaling.x *= -1),
    rebuild: () => (screens.splice(1, 1)[0].dispose(), screens.push(addScreen())),
    glaze: toggle((material) => (material.alpha = material.alpha < 1 ? 1 : 0.5)),
    sides: toggle((material) => (material.backFaceCulling = !material.backFaceCulling)),
    clip: toggle((material) => (material.clipPlane3 = material.clipPlane3 ? null : new Plane(0, 1, 0, -1))),
    bend: () => pick(screens).updateMeshPositions((positions) => (positions[1] += random() - 0.5), false),
    morph: () => (target.influence = random()),
    scatter: () => (scatter(Math.floor(200 * random())), coins.thinInstanceBufferUpdated('matrix')),
    pose,
  };
  const makeOrthographic = () =>
    Object.assign(camera, {
      mode: Camera.ORTHOGRAPHIC_CAMERA,
      orthoLeft: -4,
      orthoRight: 4,
      orthoTop: 2,
      orthoBottom: -2,
    });
  return { camera, coins, changes, makeOrthographic };
}
