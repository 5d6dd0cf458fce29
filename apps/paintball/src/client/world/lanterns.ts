import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { clamp, type Vec3Like } from '@engine/math';
import { createSprite, type Sprite } from '@engine/render-babylon';
import { LIGHT_RANGE } from '../../sim';

/** An arena's lanterns, which come on as the daylight goes. */
export class Lanterns {
  private readonly lamps: { light: PointLight; halo: Sprite }[];
  private glow = NaN;

  constructor(scene: Scene, centres: readonly Vec3Like[]) {
    this.lamps = centres.map((position) => {
      const light = new PointLight('lantern', new Vector3(position.x, position.y, position.z), scene);
      light.range = LIGHT_RANGE.lamp;
      light.diffuse.set(1, 0.8, 0.5);
      light.specular = light.diffuse;
      return { light, halo: createSprite(scene, null, { position, size: 2.2, color: '#ffc070', additive: true }) };
    });
  }

  update(daylight: number): void {
    const glow = clamp(1.5 - daylight * 3, 0, 1);
    if (glow === this.glow) return;
    this.glow = glow;
    for (const { light, halo } of this.lamps) {
      halo.mesh.setEnabled(glow > 0);
      light.intensity = glow * 0.9;
      halo.opacity = glow * 0.7;
    }
  }

  dispose(): void {
    for (const { light, halo } of this.lamps) {
      light.dispose();
      halo.dispose();
    }
  }
}
