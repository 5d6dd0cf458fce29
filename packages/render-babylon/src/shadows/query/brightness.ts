import type { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import type { Light } from '@babylonjs/core/Lights/light.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3Like } from '@engine/math';
import * as babylon from '../../babylon-constants';
import { IS_PLACED } from '../light-source';
import { LightState } from '../lighting/light-state';
import type { Container } from '../lighting/scene-lights';
import type { Survey } from '../scene/survey';
import type { BrightnessOptions } from '../shadows';
import { LightRay } from './light-ray';

/**
 * Works out on the CPU how much light reaches a point. Reading it from the maps would be late by a frame or two, and
 * they hold only what a camera needs, while a guard may ask about a player whom nobody is looking at.
 */
export class BrightnessMeter {
  private readonly states = new WeakMap<Light, LightState>();
  private readonly ray: LightRay;
  private total = 0.5;

  constructor(
    private readonly scene: Scene,
    private readonly survey: Survey,
  ) {
    this.ray = new LightRay(survey);
  }

  measure(point: Vec3Like, options: BrightnessOptions): number {
    const { lights, lightsEnabled } = this.scene;
    this.total = 0;
    for (let i = 0; i < lights.length && lightsEnabled; i++) {
      const light = lights[i];
      const type = light.getTypeID();
      if (!light.isEnabled()) continue;
      if (type <= babylon.SPOT_LIGHT) this.addLight(light as ShadowLight, undefined, point, options);
      if (type === babylon.HEMISPHERIC_LIGHT) this.addSky(light as HemisphericLight, options.normal);
      if (type !== babylon.CLUSTERED_LIGHTS) continue;
      for (const member of (light as Container).lights)
        if (member.isEnabled()) this.addLight(member, light, point, options);
    }
    return this.total;
  }

  private addSky(light: HemisphericLight, normal: Vec3Like | undefined): void {
    const { x, y, z } = light.direction;
    const lengths = normal ? light.direction.length() * Math.hypot(normal.x, normal.y, normal.z) : 0;
    const up = normal ? 0.5 + (0.5 * (x * normal.x + y * normal.y + z * normal.z)) / (lengths || 1) : 1;
    this.total += light.intensity * (up * light.diffuse.toLuminance() + (1 - up) * light.groundColor.toLuminance());
  }

  private addLight(
    light: ShadowLight,
    container: Light | undefined,
    point: Vec3Like,
    options: BrightnessOptions,
  ): void {
    const { ray } = this;
    const { normal, ignore } = options;
    let state = this.states.get(light);
    if (!state) this.states.set(light, (state = new LightState(light)));
    state.container = container;
    state.locate(0, this.survey.ignoresRange);
    ray.aim(point, state.source);
    const { way } = ray;
    let share = state.source[IS_PLACED] === 1 ? this.findFalloff(state) : 1;
    if (normal) {
      const facing = normal.x * way[0] + normal.y * way[1] + normal.z * way[2];
      share *= Math.max(0, facing) / (Math.sqrt(normal.x ** 2 + normal.y ** 2 + normal.z ** 2) || 1);
    }
    if (!(share > 0) || state.intensity === 0) return;
    if (light.shadowEnabled && this.scene.shadowsEnabled) share *= ray.trace(state.source, ignore);
    this.total += share * state.intensity * light.diffuse.toLuminance();
  }

  /** The falloff with distance and from a spot's axis, as the scene's materials have it. */
  private findFalloff({ light, range, direction }: LightState): number {
    const { way, length } = this.ray;
    const { ignoresRange } = this.survey;
    const model = light.falloffType || (ignoresRange ? babylon.FALLOFF_PHYSICAL : babylon.FALLOFF_DEFAULT);
    const isGltf = model === babylon.FALLOFF_GLTF;
    const isPhysical = model === babylon.FALLOFF_PHYSICAL;
    const ending = isGltf ? Math.max(0, 1 - (length / range) ** 4) ** 2 : 1;
    const falloff = isGltf || isPhysical ? ending / Math.max(length * length, 1e-7) : Math.max(0, 1 - length / range);
    if (light.getTypeID() !== babylon.SPOT_LIGHT) return falloff;
    const { angle, innerAngle, exponent } = light as SpotLight;
    const edge = Math.cos(angle / 2);
    const cosine = -(way[0] * direction[0] + way[1] * direction[1] + way[2] * direction[2]);
    // The physical cone is a bell that has fallen to a hundredth at the edge.
    if (isPhysical) return falloff * 0.01 ** ((1 - cosine) / (1 - edge));
    if (cosine < edge) return 0;
    if (!isGltf) return falloff * Math.max(0, cosine) ** exponent;
    return falloff * Math.min(1, (cosine - edge) / Math.max(0.001, Math.cos(innerAngle / 2) - edge)) ** 2;
  }
}
