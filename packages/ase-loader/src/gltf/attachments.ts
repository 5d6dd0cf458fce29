import { clamp } from '@engine/math';
import type { Document, Node } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { usableLens } from '../scene/lens';
import { toLinearColor } from '../scene/material';
import type { NodeData } from '../scene/types';

/** The file gives only the horizontal angle. This is the shape of 3ds Max's default picture. */
const ASPECT = 4 / 3;

/** Puts a node's camera and light on its glTF node. `subject` is what a light without a target is taken to light. */
export function attach(document: Document, source: NodeData, node: Node, subject: ArrayLike<number>): void {
  const { name, camera, light, worldMatrix } = source;
  if (camera) {
    const { fov, near, far } = usableLens(camera);
    const height = 2 * Math.atan(Math.tan(fov / 2) / ASPECT);
    node.setCamera(document.createCamera(name).setYFov(height).setAspectRatio(ASPECT).setZNear(near).setZFar(far));
  }
  if (!light?.enabled) return;
  // In 3ds Max a light of intensity 1 shows a surface's full colour at any distance. In glTF that takes π lux, and
  // lamps fall off with the square of the distance, so they are made to give that much at their subject.
  const distance = Math.hypot(...[0, 1, 2].map((axis) => worldMatrix[12 + axis] - subject[axis])) || 1;
  const intensity = Math.max(0, light.intensity) * Math.PI * (light.type === 'directional' ? 1 : distance ** 2);
  const made = document.createExtension(KHRLightsPunctual).createLight(name);
  made.setType(light.type).setColor(toLinearColor(light.color)).setIntensity(intensity);
  if (light.type !== 'directional' && light.range && light.range > 0) made.setRange(light.range);
  if (light.type === 'spot') {
    const outer = clamp(light.outerAngle / 2, 1e-3, 1.57);
    made.setOuterConeAngle(outer).setInnerConeAngle(clamp(light.innerAngle / 2, 0, outer * 0.999));
  }
  node.setExtension(KHRLightsPunctual.EXTENSION_NAME, made);
}
