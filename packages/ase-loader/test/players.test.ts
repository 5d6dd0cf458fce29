// Moving 3DS and DirectX files, as Babylon draws them and as three.js draws their glTF.
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { ImportMeshAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Scene } from '@babylonjs/core/scene.js';
import { mergeScene, parseModel } from '@engine/ase-loader';
import { registerAseLoader } from '@engine/ase-loader/babylon';
import { writeGlb } from '@engine/ase-loader/gltf';
import { AnimationMixer, Box3, LoopOnce, Matrix4, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { allVertices, gapBetween } from './support/geometry';
import { gltfErrors } from './support/gltf';
import { ARM_X, CART_3DS } from './support/moving';

registerAseLoader();
const engine = new NullEngine();

function drawnByBabylon(scene) {
  for (const node of [...scene.transformNodes, ...scene.meshes]) node.computeWorldMatrix(true);
  for (const skeleton of scene.skeletons) skeleton.prepare(true);
  return scene.meshes.flatMap((mesh) => {
    const local = mesh.getPositionData(true, true) ?? [];
    const world = new Matrix4().fromArray(mesh.getWorldMatrix().asArray());
    return Array.from({ length: local.length / 3 }, (_, i) =>
      new Vector3().fromArray(local, i * 3).applyMatrix4(world),
    );
  });
}

function drawnByThree(scene) {
  scene.updateMatrixWorld(true);
  return scene
    .getObjectsByProperty('isMesh', true)
    .flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
        mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld),
      ),
    );
}

describe.each([
  ['.3ds', CART_3DS],
  ['.x', Buffer.from(ARM_X)],
])('%s', (pluginExtension, bytes) => {
  test.each([true, false])('ImportMeshAsync shows it at rest and in each clip, right-handed: %s', async (isRight) => {
    const data = await parseModel(bytes);
    const scene = Object.assign(new Scene(engine), { useRightHandedSystem: isRight });
    const { animationGroups, meshes } = await ImportMeshAsync(bytes, scene, { pluginExtension });
    const expected = (...pose) => allVertices(data, ...pose).map((point) => point.setX(isRight ? point.x : -point.x));
    expect(gapBetween(drawnByBabylon(scene), expected())).toBeLessThan(1e-3);
    const { min, max } = meshes[0].getHierarchyBoundingVectors();
    const box = new Box3(new Vector3(...min.asArray()), new Vector3(...max.asArray())).expandByScalar(1e-3);
    expect(expected().filter((point) => !box.containsPoint(point))).toEqual([]);
    for (const [i, clip] of data.clips.entries()) {
      animationGroups[i].start().pause().goToFrame(21);
      expect(gapBetween(drawnByBabylon(scene), expected(clip, 0.7))).toBeLessThan(1e-3);
      animationGroups[i].stop();
    }
  });

  test.each([false, true])('its glTF is valid and plays alike, merged: %s', async (merges) => {
    const data = await parseModel(bytes);
    const glb = await writeGlb(merges ? mergeScene(data) : data);
    expect(await gltfErrors(glb)).toEqual([]);
    const { scene, animations } = await new GLTFLoader().parseAsync(glb.slice().buffer, '');
    expect(gapBetween(drawnByThree(scene), allVertices(data))).toBeLessThan(1e-3);
    for (const [i, clip] of data.clips.entries()) {
      const mixer = new AnimationMixer(scene);
      mixer.clipAction(animations[i]).setLoop(LoopOnce, 1).play();
      mixer.setTime(0.7);
      expect(gapBetween(drawnByThree(scene), allVertices(data, clip, 0.7))).toBeLessThan(1e-3);
      mixer.stopAllAction();
    }
  });
});
