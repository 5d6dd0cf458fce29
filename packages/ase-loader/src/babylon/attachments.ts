import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import type { Light } from '@babylonjs/core/Lights/light.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLineSystem } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { usableLens } from '../scene/lens';
import type { CameraData, LightData, NodeData, ShapeLine } from '../scene/types';
import { toColor3 } from './materials';

/** Hangs a node's camera, light and lines on its Babylon node. */
export function attach(node: NodeData, parent: TransformNode, container: AssetContainer): void {
  if (node.camera) attachCamera(node.camera, parent, container);
  if (node.light) {
    const light = createLight(node.light, parent);
    light.shadowEnabled = node.castsShadows ?? true;
    container.lights.push(light);
  }
  const lines = node.lines?.filter(({ points }) => points.length >= 6).map(toPolyline);
  if (!lines?.length) return;
  const mesh = CreateLineSystem(`${node.name}.lines`, { lines }, container.scene);
  mesh.parent = parent;
  if (node.color) mesh.color = toColor3(node.color);
  container.meshes.push(mesh);
  if (mesh.geometry) container.geometries.push(mesh.geometry);
  if (mesh.material) container.materials.push(mesh.material);
}

function toPolyline({ points, closed }: ShapeLine): Vector3[] {
  const count = points.length / 3;
  return Array.from({ length: count + Number(closed) }, (_, i) => Vector3.FromArray(points, (i % count) * 3));
}

function attachCamera(data: CameraData, parent: TransformNode, container: AssetContainer): void {
  const { scene } = container;
  const { fov, near, far } = usableLens(data);
  const camera = new TargetCamera(parent.name, Vector3.Zero(), scene, false);
  Object.assign(camera, { fov, minZ: near, maxZ: far, fovMode: Camera.FOVMODE_HORIZONTAL_FIXED });
  camera.setTarget(new Vector3(0, 0, scene.useRightHandedSystem ? -1 : 1));
  camera.parent = parent;
  container.cameras.push(camera);
  if (scene.useRightHandedSystem) return;
  // A left-handed camera looks down +Z. This also undoes the root's mirror, which would flip the picture.
  const mount = new TransformNode(`${parent.name}.mount`, scene);
  mount.scaling.z = -1;
  mount.parent = parent;
  camera.parent = mount;
  container.transformNodes.push(mount);
}

function createLight(data: LightData, parent: TransformNode): Light {
  const scene = parent.getScene();
  const forward = new Vector3(0, 0, -1);
  let light: Light;
  if (data.type === 'spot') {
    const spot = new SpotLight(parent.name, Vector3.Zero(), forward, data.outerAngle, 1, scene);
    spot.innerAngle = data.innerAngle;
    light = spot;
  } else if (data.type === 'directional') {
    light = new DirectionalLight(parent.name, forward, scene);
  } else {
    light = new PointLight(parent.name, Vector3.Zero(), scene);
  }
  light.parent = parent;
  light.diffuse = toColor3(data.color);
  light.specular = toColor3(data.color);
  light.intensity = data.intensity;
  if (data.range) light.range = data.range;
  light.setEnabled(data.enabled);
  return light;
}
