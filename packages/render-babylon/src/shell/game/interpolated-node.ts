import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';

class Pose {
  readonly position = new Vector3();
  readonly angles = new Vector3();
  readonly rotation = new Quaternion();

  read(node: TransformNode): void {
    this.position.copyFrom(node.position);
    this.angles.copyFrom(node.rotation);
    if (node.rotationQuaternion) this.rotation.copyFrom(node.rotationQuaternion);
  }
}

/** Lends a node an in-between pose for the length of a frame. `update` only ever sees the true one. */
export class InterpolatedNode {
  private readonly before = new Pose();
  private readonly now = new Pose();

  constructor(readonly node: TransformNode) {
    this.remember();
  }

  remember(): void {
    this.before.read(this.node);
  }

  blend(alpha: number): void {
    const { node, before, now } = this;
    now.read(node);
    Vector3.LerpToRef(before.position, now.position, alpha, node.position);
    if (node.rotationQuaternion) {
      Quaternion.SlerpToRef(before.rotation, now.rotation, alpha, node.rotationQuaternion);
    } else {
      node.rotation.x -= shortestTurn(before.angles.x, now.angles.x) * (1 - alpha);
      node.rotation.y -= shortestTurn(before.angles.y, now.angles.y) * (1 - alpha);
      node.rotation.z -= shortestTurn(before.angles.z, now.angles.z) * (1 - alpha);
    }
    node.computeWorldMatrix(true);
  }

  restore(): void {
    const { node, now } = this;
    node.position.copyFrom(now.position);
    if (node.rotationQuaternion) node.rotationQuaternion.copyFrom(now.rotation);
    else node.rotation.copyFrom(now.angles);
    node.computeWorldMatrix(true);
  }
}

function shortestTurn(from: number, to: number): number {
  const turn = to - from;
  return turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
}
