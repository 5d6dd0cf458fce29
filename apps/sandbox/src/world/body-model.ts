import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { QuatLike, Vec3Like } from '@engine/math';
import type { SandBody } from '@engine/sand-heightspan';

/** Far beside the field. */
export const OUT_OF_FIELD = { x: -100, y: 0, z: 0 };

/** A model that pushes the sand. Move its body, and the mesh follows to wherever the sand let that get. */
export class BodyModel {
  constructor(
    readonly mesh: Mesh,
    readonly body: SandBody,
  ) {}

  get isHovering(): boolean {
    return this.body.position.x === OUT_OF_FIELD.x;
  }

  /** Shows the mesh at a pose while the body waits outside the field, where it can touch nothing. */
  hover(position: Vec3Like, rotation: QuatLike): void {
    if (!this.isHovering) this.body.teleport(OUT_OF_FIELD);
    this.pose(position, rotation);
  }

  /** Sends the body to a pose, bringing it back first if it hovers. */
  moveTo(position: Vec3Like, rotation: QuatLike): void {
    if (this.isHovering) this.body.teleport(position, rotation);
    else this.body.moveTo(position, rotation);
  }

  show(): void {
    if (!this.isHovering) this.pose(this.body.position, this.body.rotation);
  }

  private pose(position: Vec3Like, { x, y, z, w }: QuatLike): void {
    this.mesh.position.set(position.x, position.y, position.z);
    this.mesh.rotationQuaternion?.set(x, y, z, w);
  }
}
