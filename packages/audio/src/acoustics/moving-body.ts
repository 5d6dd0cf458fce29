import { composeMat4, createMat4, type Mat4Like, type QuatLike, type Vec3Like } from '@engine/math';
import { checkFinite, checkPoint, invalidArgument } from '@engine/math/check';
import type { AcousticModel } from './acoustic-model';
import type { AcousticBody } from './acoustics';
import { PlacedTree } from './rays/placed-tree';
import type { TriangleTree } from './rays/triangle-tree';

const UNSCALED = { x: 1, y: 1, z: 1 };

export class MovingBody implements AcousticBody {
  #model: AcousticModel;
  #placed: PlacedTree;
  #rotation = { x: 0, y: 0, z: 0, w: 1 };
  #matrix = createMat4();
  #isAdded = false;
  #isRemoved = false;

  /** The tree is in metres. The body blocks nothing until it is placed. */
  constructor(model: AcousticModel, tree: TriangleTree) {
    this.#model = model;
    this.#placed = new PlacedTree(tree);
  }

  moveTo(position: Vec3Like, rotation?: QuatLike | null): void {
    checkPoint('position', position);
    if (rotation) {
      const { x, y, z, w } = rotation;
      const length = Math.sqrt(x * x + y * y + z * z + w * w);
      if (!(length > 0 && length < Infinity))
        throw invalidArgument('rotation', rotation, 'a quaternion: { x, y, z, w }');
      this.#rotation.x = x / length;
      this.#rotation.y = y / length;
      this.#rotation.z = z / length;
      this.#rotation.w = w / length;
    }
    this.setMatrix(composeMat4(position, this.#rotation, UNSCALED, this.#matrix));
  }

  setMatrix(matrix: Mat4Like): void {
    for (let i = 0; i < 16; i++) checkFinite('A number of the matrix', matrix?.[i]);
    const { changes, metres, obstacles } = this.#model;
    const placed = this.#placed;
    if (this.#isRemoved || placed.isAt(matrix, metres)) return;
    if (!this.#isAdded) obstacles.allBodies.push(placed);
    this.#isAdded = true;
    changes.add(placed);
    placed.place(matrix, metres);
    changes.add(placed);
  }

  remove(): void {
    const { changes, obstacles } = this.#model;
    const index = obstacles.allBodies.indexOf(this.#placed);
    this.#isRemoved = true;
    if (index < 0) return;
    obstacles.allBodies.splice(index, 1);
    changes.add(this.#placed);
  }
}
