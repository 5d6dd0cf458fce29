import type { Node } from '@babylonjs/core/node.js';
import type { Vec3Like } from '@engine/math';

/** Reads three numbers of a node's world matrix, afresh each time. */
class MatrixColumn implements Vec3Like {
  #node: Node;
  #offset: number;
  #sign: number;

  constructor(node: Node, offset: number, sign: number) {
    this.#node = node;
    this.#offset = offset;
    this.#sign = sign;
    node.computeWorldMatrix(true); // It may have been moved since it was last drawn.
  }

  get x(): number {
    return this.#read(0);
  }

  get y(): number {
    return this.#read(1);
  }

  get z(): number {
    return this.#read(2);
  }

  #read(axis: number): number {
    // A disposed node loses its parent and would jump. At NaN, a sound stays where it last was.
    return this.#node.isDisposed() ? NaN : this.#sign * this.#node.getWorldMatrix().m[this.#offset + axis];
  }
}

/**
 * A node's place in the world, through all its parents, as a read-only vector that keeps up with it.
 * @example audio.play(hum, { at: positionOf(wheel), loop: true });
 */
export function positionOf(node: Node): Readonly<Vec3Like> {
  return new MatrixColumn(node, 12, 1);
}

/**
 * The way that a node faces, likewise: its +Z, or its -Z in a right-handed scene.
 * @example audio.play(siren, { at: positionOf(horn), cone: { direction: forwardOf(horn) } });
 */
export function forwardOf(node: Node): Readonly<Vec3Like> {
  return new MatrixColumn(node, 8, node.getScene().useRightHandedSystem ? -1 : 1);
}
