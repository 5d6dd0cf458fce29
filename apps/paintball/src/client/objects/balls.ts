import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { addScaledVec3, createVec3, lengthVec3, normalizeVec3, type Vec3Like } from '@engine/math';
import { WEAPONS, type Ball } from '../../sim';
import type { Palette } from '../palette';

const CAPACITY = 256;
/** Balls start on the body's axis. They are drawn leaving the gun, and join their true path within this time. */
const JOIN_SECONDS = 0.2;
/** A ball is drawn as long as the way that it flies in this time. */
const STREAK_SECONDS = 0.006;

const at = createVec3();
const heading = createVec3();

/** All the paint in flight, in one draw call. */
export class Balls {
  private readonly mesh: Mesh;
  private readonly matrices = new Float32Array(CAPACITY * 16);
  private readonly colors = new Float32Array(CAPACITY * 4).fill(1);

  constructor(
    scene: Scene,
    private readonly palette: Palette,
  ) {
    const material = new StandardMaterial('balls', scene);
    material.emissiveColor.setAll(0.6);
    material.diffuseColor.setAll(0.45);
    this.mesh = CreateSphere('balls', { diameter: 2, segments: 5 }, scene);
    this.mesh.material = material;
    this.mesh.alwaysSelectAsActiveMesh = this.mesh.doNotSyncBoundingInfo = true;
    this.mesh.thinInstanceSetBuffer('matrix', this.matrices, 16, false);
    this.mesh.thinInstanceSetBuffer('color', this.colors, 4, false);
  }

  /** `gunOffsets` holds, by slot, the way from where a player's balls start to the muzzle of their doll's gun. */
  update(balls: readonly Ball[], gunOffsets: readonly Vec3Like[]): void {
    const count = Math.min(balls.length, CAPACITY);
    this.mesh.isVisible = count > 0;
    if (count === 0) return;
    for (let i = 0; i < count; i++) {
      const ball = balls[i];
      addScaledVec3(ball.position, gunOffsets[ball.owner], Math.max(0, 1 - ball.age / JOIN_SECONDS), at);
      this.place(i * 16, WEAPONS[ball.weapon].ballRadius, ball.velocity);
      this.palette.colors[ball.team].toArray(this.colors, i * 4);
    }
    this.mesh.thinInstanceCount = count;
    this.mesh.thinInstanceBufferUpdated('matrix');
    this.mesh.thinInstanceBufferUpdated('color');
  }

  /** Writes the matrix of a ball at `at` that is stretched along its velocity. */
  private place(offset: number, radius: number, velocity: Vec3Like): void {
    const { matrices } = this;
    const stretch = (lengthVec3(velocity) * STREAK_SECONDS) / 2;
    normalizeVec3(velocity, heading);
    for (let axis = 0; axis < 3; axis++) {
      const along = stretch * (axis === 0 ? heading.x : axis === 1 ? heading.y : heading.z);
      matrices[offset + axis * 4] = heading.x * along;
      matrices[offset + axis * 4 + 1] = heading.y * along;
      matrices[offset + axis * 4 + 2] = heading.z * along;
      matrices[offset + axis * 5] += radius;
    }
    matrices[offset + 12] = at.x;
    matrices[offset + 13] = at.y;
    matrices[offset + 14] = at.z;
    matrices[offset + 15] = 1;
  }
}
