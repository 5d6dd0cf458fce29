import type { Object3D } from 'three';
import type { Vec3Like } from '@engine/math';

/** Reads three numbers of an object's world matrix, afresh each time. */
class MatrixColumn implements Vec3Like {
  #object: Object3D;
  #offset: number;
  #sign: number;
  #hasParent: boolean;

  constructor(object: Object3D, offset: number, sign: number) {
    this.#object = object;
    this.#offset = offset;
    this.#sign = sign;
    this.#hasParent = !!object.parent;
    object.updateWorldMatrix(true, false); // It may have been moved since it was last drawn.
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
    const object = this.#object;
    // An object that is taken from its parent would jump. At NaN, a sound stays where it last was.
    return this.#hasParent && !object.parent ? NaN : this.#sign * object.matrixWorld.elements[this.#offset + axis];
  }
}

/**
 * An object's place in the world, through all its parents, as a read-only vector that keeps up with it as it is drawn.
 * @example audio.play(hum, { at: positionOf(wheel), loop: true });
 */
export function positionOf(object: Object3D): Readonly<Vec3Like> {
  return new MatrixColumn(object, 12, 1);
}

/**
 * The way that an object faces, likewise: its +Z, or a camera's -Z, as `getWorldDirection` has it.
 * @example audio.play(siren, { at: positionOf(horn), cone: { direction: forwardOf(horn) } });
 */
export function forwardOf(object: Object3D): Readonly<Vec3Like> {
  return new MatrixColumn(object, 8, 'isCamera' in object ? -1 : 1);
}
