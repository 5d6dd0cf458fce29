import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Reach } from '../plan/region';

export const POINT = 0;
export const DIRECTIONAL = 1;
export const SPOT = 2;

const FALLOFF_DEFAULT = 0;
const FALLOFF_PHYSICAL = 1;

/** A light as one camera sees it. */
export class LightState implements Reach {
  readonly source = new Float64Array(5);
  readonly bounds = new Float64Array(6);
  /** The unit direction in which it shines. */
  readonly direction = new Float64Array(3);
  /** Its bit in the mask, or -1 while it does not shine. */
  slot = -1;
  /** How far its light and its shadows have faded in, from 0 to 1. */
  shine = 0;
  shade = 0;
  /** How much it matters. */
  score = 0;
  /** The light's intensity in this frame, as the shader takes it. */
  intensity = 0;
  inView = false;
  wanted = false;
  wantsShadows = false;
  /** Whether it was in view in the last frame, so that a sudden change would be seen. */
  wasInView = false;
  /** The frame in which the scene last had it. */
  seenAt = -1;

  constructor(readonly light: ShadowLight) {}

  /** `rangeIgnored` says that the light's default falloff never ends, as under a PBR material's default. */
  locate(rangeIgnored: boolean): void {
    const { light, source, bounds, direction } = this;
    const type = light.getTypeID();
    const hasParent = light.computeTransformedInformation();
    this.intensity = light.getScaledIntensity();
    if (type !== POINT) {
      const { x, y, z } = hasParent ? light.transformedDirection : light.direction;
      const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
      direction[0] = x * scale;
      direction[1] = y * scale;
      direction[2] = z * scale;
    }
    const { falloffType } = light;
    const isEndless =
      type === DIRECTIONAL || falloffType === FALLOFF_PHYSICAL || (falloffType === FALLOFF_DEFAULT && rangeIgnored);
    const position = hasParent ? light.transformedPosition : light.position;
    source[0] = type === DIRECTIONAL ? -direction[0] : position.x;
    source[1] = type === DIRECTIONAL ? -direction[1] : position.y;
    source[2] = type === DIRECTIONAL ? -direction[2] : position.z;
    source[3] = type === DIRECTIONAL ? 0 : 1;
    source[4] = isEndless || light.range > 1e15 ? Infinity : light.range;

    const halfAngle = type === SPOT && !isEndless ? (light as SpotLight).angle / 2 : Math.PI;
    for (let i = 0; i < 6; i++) {
      // How far the cone extends along each of the six directions.
      const sign = i < 3 ? -1 : 1;
      const gap = type === SPOT ? Math.acos(sign * direction[i % 3] * 0.999999) - halfAngle - 0.002 : 0;
      const share = gap <= 0 ? 1 : Math.cos(gap);
      bounds[i] = source[i % 3] + (share > 0 ? sign * share * source[4] : 0);
    }
  }

  /** Writes its vectors into the shader's light table, relative to the scene's floating origin. */
  pack(table: Float32Array, at: number, origin: Vector3): void {
    const { light, source, direction } = this;
    const { diffuse, specular } = light;
    const spot = light.getTypeID() === SPOT ? (light as SpotLight) : undefined;
    const isPlaced = source[3] === 1;
    const intensity = this.intensity * this.shine;
    table[at] = isPlaced ? source[0] - origin.x : direction[0];
    table[at + 1] = isPlaced ? source[1] - origin.y : direction[1];
    table[at + 2] = isPlaced ? source[2] - origin.z : direction[2];
    table[at + 3] = isPlaced ? 1 / light.range : -1;
    table[at + 4] = diffuse.r * intensity;
    table[at + 5] = diffuse.g * intensity;
    table[at + 6] = diffuse.b * intensity;
    table[at + 7] = this.shade > 0 ? 1 - this.shade : 0;
    table[at + 8] = specular.r * intensity;
    table[at + 9] = specular.g * intensity;
    table[at + 10] = specular.b * intensity;
    table[at + 11] = light.radius;
    table[at + 15] = -2;
    table[at + 19] = light.falloffType;
    if (!spot) return;
    const outer = Math.cos(spot.angle / 2);
    const scale = 1 / Math.max(0.001, Math.cos(spot.innerAngle / 2) - outer);
    for (let axis = 0; axis < 3; axis++) table[at + 12 + axis] = direction[axis];
    table[at + 15] = outer;
    table[at + 16] = spot.exponent;
    table[at + 17] = scale;
    table[at + 18] = -outer * scale;
  }
}
