import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { MovableNode } from '../glue/node-mover';

export function toMovableNode(node: TransformNode | Camera): MovableNode {
  const [point, inverse] = [new Vector3(), new Matrix()];
  return {
    node,
    scene: node.getScene(),
    read(out) {
      const { position, parent } = node;
      const found = parent
        ? Vector3.TransformCoordinatesToRef(position, parent.computeWorldMatrix(true), point)
        : position;
      out.x = found.x;
      out.y = found.y;
      out.z = found.z;
    },
    write({ x, y, z }) {
      const { position, parent } = node;
      position.set(x, y, z);
      if (parent) Vector3.TransformCoordinatesToRef(position, parent.getWorldMatrix().invertToRef(inverse), position);
    },
    watch(listener) {
      // The first is newer than the oldest Babylon that is supported.
      const changes = node.onEffectiveEnabledStateChangedObservable ?? node.onEnabledStateChangedObservable;
      const observers = [
        changes.add(() => listener(node.isEnabled())),
        node.onDisposeObservable.add(() => listener(false)),
      ];
      listener(node.isEnabled());
      return () => observers.forEach((observer) => observer.remove());
    },
  };
}
