import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createQuat, quatFromYawPitchRoll, type BoxLike, type Vec3Like } from '@engine/math';
import { createSand, type Sand, type SandBody } from '@engine/sand-heightspan';
import { showSand, type SandView } from '@engine/sand-heightspan/babylon';
import type { Splat, Triangles } from '../../sim';
import { Modeller } from '../../sim/arena/modeller';
import type { Patch } from '../shading/patch';

const CELL = 0.045;
/** A late joiner has many craters to catch up on. */
const CRATERS_A_FRAME = 4;
const BOOT = modelBoot();

/** Looks paint up on the flat floor that the simulation has in place of the sand. */
export const SAND_PAINT: Patch = {
  name: 'SandPaint',
  fragment: {
    CUSTOM_FRAGMENT_UPDATE_DIFFUSE: `
      vec3 paintPoint = vec3(vPositionW.x, 0.0, vPositionW.z);
      vec3 paintNormal = vec3(0.0, 1.0, 0.0);`,
  },
};

/** Sand that keeps footprints and craters. It is only shown: the simulation walks on a flat floor. */
export class SandPit {
  readonly sand: Sand;
  readonly view: SandView<StandardMaterial>;
  private readonly raked: Float32Array;
  private readonly boots: SandBody[] = [];
  private splatsSeen = 0;

  constructor(
    scene: Scene,
    private readonly box: BoxLike,
  ) {
    const { min, max } = box;
    const [columns, rows] = [Math.ceil((max.x - min.x) / CELL), Math.ceil((max.z - min.z) / CELL)];
    this.sand = createSand({ columns, rows, cellSize: CELL, depth: max.y - min.y, origin: min, material: 'wetSand' });
    // Paint is a patch on the standard material.
    const material = new StandardMaterial('sand', scene);
    material.specularPower = 48;
    this.view = showSand(scene, this.sand, { material, color: { r: 0.86, g: 0.74, b: 0.52 }, ripples: 0.5 });
    this.raked = this.sand.exportHeights();
  }

  holds({ x, y, z }: Vec3Like): boolean {
    const { min, max } = this.box;
    return x > min.x && x < max.x && z > min.z && z < max.z && y < max.y + 0.05;
  }

  tread(foot: Vec3Like, yaw: number): void {
    if (!this.holds(foot)) return;
    const rotation = quatFromYawPitchRoll(yaw, 0, 0, createQuat());
    const boot = this.sand.addBody(BOOT, { position: { x: foot.x, y: this.box.max.y + 0.1, z: foot.z }, rotation });
    boot.moveTo({ x: foot.x, y: this.sand.heightAt(foot.x, foot.z) - 0.045, z: foot.z });
    this.boots.push(boot);
  }

  rake(): void {
    this.sand.importHeights(this.raked);
    this.splatsSeen = 0;
  }

  update(dt: number, splats: readonly Splat[]): void {
    for (let craters = 0; this.splatsSeen < splats.length && craters < CRATERS_A_FRAME; this.splatsSeen++) {
      const { position, radius } = splats[this.splatsSeen];
      if (!this.holds(position)) continue;
      const { x, z } = position;
      this.sand.crater({ x, y: this.sand.heightAt(x, z), z }, radius * 0.38, radius * 0.1);
      craters++;
    }
    this.sand.step(dt);
    while (this.boots.length > 0) this.boots.pop()?.remove();
  }
}

function modelBoot(): Triangles {
  const model = new Modeller();
  model.box('boot', 0, -0.04, 0.14, 0.3, 0, 0.2);
  return model.parts()[0];
}
