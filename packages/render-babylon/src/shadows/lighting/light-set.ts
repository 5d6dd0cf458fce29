import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ShadowCulling } from '../plan/layer-plan';
import type { Projection } from '../plan/projection';
import { isInRange } from '../plan/region';
import { FrameList } from '../scene/frame-list';
import { hasTrueBounds } from '../scene/mesh-records';
import { HEADER_VECTORS, LIGHT_VECTORS, MAX_LIGHTS, TABLE_VECTORS } from './light-loop';
import { LightState } from './light-state';

/** The limits on the lights of one frame. */
export interface LightLimits {
  maxLights: number;
  maxShadowedLights: number;
  fadeSeconds: number;
}

/** A rival must matter this much more to take a light's place, so that two near equals do not take turns. */
const INCUMBENCY = 1.25;
/** The range that ranks a light which has none. */
const NOMINAL_RANGE = 10;
/** A slow frame advances a fade by no more than this. */
const LONGEST_STEP_SECONDS = 0.05;

/** Chooses the lights that shine for one camera, and fades them when the choice changes. */
export class LightSet {
  readonly slots = new Array<LightState | undefined>(MAX_LIGHTS).fill(undefined);
  /** What the materials' shaders read. */
  readonly table = new Float32Array(TABLE_VECTORS * 4);
  /** Counts the updates. */
  frame = 0;
  /** A bit a slot: the lights that shine, those that shun some meshes, and those whose shadows are fading. */
  private readonly bits = new Int32Array(3);
  private readonly states = new WeakMap<ShadowLight, LightState>();
  private readonly ranked = new FrameList<LightState>();
  private readonly box = new Float64Array(6);

  constructor(
    private readonly scene: Scene,
    private readonly limits: LightLimits,
  ) {}

  /** Without a projection, every light counts as in view, and none fades or casts shadows. */
  update(
    lights: FrameList<ShadowLight>,
    rangeIgnored: boolean,
    projection: Projection | undefined,
    culling: ShadowCulling | undefined,
  ): void {
    const { ranked, limits, scene } = this;
    this.frame++;
    ranked.length = 0;
    for (let i = 0; i < lights.length; i++) {
      const light = lights.items[i];
      let state = this.states.get(light);
      if (!state) this.states.set(light, (state = new LightState(light)));
      state.wasInView = state.inView && state.seenAt === this.frame - 1;
      state.wanted = state.wantsShadows = state.inView = false;
      if (light.intensity === 0 || !(light.range > 0)) continue;
      state.seenAt = this.frame;
      state.locate(rangeIgnored);
      state.inView = !projection || (touchesView(state.source, projection) && culling?.isLightVisible(light) !== false);
      if (state.inView) this.rank(state);
    }
    let shadowed = projection && scene.shadowsEnabled ? 0 : Infinity;
    for (let i = 0; i < ranked.length; i++) {
      const state = ranked.items[i];
      state.wanted = true;
      state.wantsShadows = state.light.shadowEnabled && shadowed++ < limits.maxShadowedLights;
    }
    this.fade(projection !== undefined);
    this.pack();
  }

  /** Writes the bits of the lights that may shine on a mesh, as two halves of 16. */
  findLights(mesh: AbstractMesh, byRange: boolean, out: Int32Array): void {
    const { box } = this;
    const cullsByRange =
      byRange && !mesh.hasInstances && !mesh.skeleton && !mesh.morphTargetManager && hasTrueBounds(mesh);
    let found = this.bits[0];
    if (cullsByRange) {
      const { centerWorld: centre, extendSizeWorld: half } = mesh.getBoundingInfo().boundingBox;
      box[0] = centre.x;
      box[1] = centre.y;
      box[2] = centre.z;
      box[3] = half.x;
      box[4] = half.y;
      box[5] = half.z;
    }
    for (let left = cullsByRange ? found : this.bits[1]; left !== 0; left &= left - 1) {
      const bit = left & -left;
      const state = this.slots[31 - Math.clz32(bit)];
      if (!state) continue;
      const isBarred = (this.bits[1] & bit) !== 0 && !state.light.canAffectMesh(mesh);
      if (isBarred || (cullsByRange && !isInRange(box, state.source))) found &= ~bit;
    }
    out[0] = found & 0xffff;
    out[1] = found >>> 16;
  }

  /** Inserts a light into the short list of those that matter most. */
  private rank(state: LightState): void {
    const { light, source } = state;
    const { ranked } = this;
    const eye = this.scene.activeCamera?.globalPosition;
    const { r, g, b } = light.diffuse;
    const reach = light.range > 1e15 ? NOMINAL_RANGE : light.range;
    const squared = eye ? (source[0] - eye.x) ** 2 + (source[1] - eye.y) ** 2 + (source[2] - eye.z) ** 2 : 0;
    let weight = Math.abs(state.intensity) * Math.max(r, g, b);
    if (source[3] === 1) weight /= 1 + (4 * squared) / (reach * reach);
    if (state.slot >= 0) weight *= state.shade > 0 ? INCUMBENCY * INCUMBENCY : INCUMBENCY;
    // Priority comes first, then suns before placed lights, then the weight.
    state.score = light.renderPriority * 2 + (1 - source[3]) + weight / (1 + weight);

    let at = ranked.length;
    if (at < this.limits.maxLights) ranked.push(state);
    else if (state.score <= ranked.items[--at].score) return;
    for (; at > 0 && ranked.items[at - 1].score < state.score; at--) ranked.items[at] = ranked.items[at - 1];
    ranked.items[at] = state;
  }

  private fade(gradually: boolean): void {
    const { slots, ranked, scene, limits } = this;
    const milliseconds = scene.useConstantAnimationDeltaTime ? 16 : scene.getEngine().getDeltaTime() || 16;
    const step = gradually ? Math.min(milliseconds / 1000, LONGEST_STEP_SECONDS) / limits.fadeSeconds : 1;
    let displaced = false;
    for (let slot = 0; slot < limits.maxLights; slot++) {
      const state = slots[slot];
      if (!state) continue;
      // What the application switches off, or the camera leaves, goes at once. Only our own choices fade.
      const isGone = !state.inView || state.seenAt !== this.frame;
      state.shine = isGone ? 0 : Math.max(0, Math.min(1, state.shine + (state.wanted ? step : -step)));
      if (!state.light.shadowEnabled || !scene.shadowsEnabled) state.shade = 0;
      else if (state.wanted) state.shade = Math.max(0, Math.min(1, state.shade + (state.wantsShadows ? step : -step)));
      if (state.shine > 0) continue;
      displaced ||= !isGone;
      state.slot = -1;
      slots[slot] = undefined;
    }
    for (let i = 0, slot = 0; i < ranked.length; i++) {
      const state = ranked.items[i];
      if (state.slot >= 0) continue;
      while (slot < limits.maxLights && slots[slot]) slot++;
      if (slot === limits.maxLights) break;
      slots[(state.slot = slot)] = state;
      state.shine = state.wasInView || displaced ? Math.min(1, step) : 1;
      state.shade = state.wantsShadows ? 1 : 0;
    }
  }

  private pack(): void {
    const { table, bits } = this;
    bits[0] = bits[1] = bits[2] = 0;
    for (let slot = 0; slot < MAX_LIGHTS; slot++) {
      const state = this.slots[slot];
      if (!state) continue;
      const { light } = state;
      state.pack(table, (HEADER_VECTORS + slot * LIGHT_VECTORS) * 4, this.scene.floatingOriginOffset);
      bits[0] |= 1 << slot;
      const layers = light.includeOnlyWithLayerMask | light.excludeWithLayerMask;
      if (layers || light.includedOnlyMeshes.length || light.excludedMeshes.length) bits[1] |= 1 << slot;
      if (state.shade > 0 && state.shade < 1) bits[2] |= 1 << slot;
    }
    table[16] = bits[2] & 0xffff;
    table[17] = bits[2] >>> 16;
  }
}

/** Whether a light's sphere touches the frustum. */
function touchesView(source: Float64Array, { rows }: Projection): boolean {
  for (let side = 0; side < 4; side++) {
    const row = (side >> 1) * 4;
    const sign = side & 1 ? -1 : 1;
    const x = rows[8] + sign * rows[row];
    const y = rows[9] + sign * rows[row + 1];
    const z = rows[10] + sign * rows[row + 2];
    const height = x * source[0] + y * source[1] + z * source[2] + rows[11] + sign * rows[row + 3];
    if (height < -source[4] * Math.sqrt(x * x + y * y + z * z)) return false;
  }
  return true;
}
