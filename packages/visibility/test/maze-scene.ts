import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Vec3Like } from '@engine/math';
import { mazeMesh } from '@engine/test-kit/maze';

/** The maze as one mesh, with a sphere on the ground under each of some points. */
export function createMazeScene(engine: AbstractEngine, places: Vec3Like[]) {
  const scene = new Scene(engine);
  const camera = new FreeCamera('camera', new Vector3(), scene);
  camera.minZ = 0.1;
  camera.fov = 1;
  new HemisphericLight('sky', new Vector3(0.3, 1, 0.6), scene);

  const { positions, indices, bounds } = mazeMesh();
  const level = new Mesh('maze', scene);
  // Babylon winds its fronts the other way.
  const data = Object.assign(new VertexData(), { positions, indices: indices.toReversed(), normals: [] });
  VertexData.ComputeNormals(positions, data.indices, data.normals);
  data.applyToMesh(level);

  const spheres = places.map(({ x, y, z }) => {
    const sphere = CreateSphere('sphere', { segments: 6, diameter: 0.6 }, scene);
    sphere.position.set(x, y - 1.3, z);
    sphere.freezeWorldMatrix();
    return sphere;
  });
  const look = ({ x, y, z }: Vec3Like, yaw: number): void => {
    camera.position.set(x, y, z);
    camera.rotation.set(0.1, yaw, 0);
  };
  return { scene, camera, level, spheres, bounds, look };
}
