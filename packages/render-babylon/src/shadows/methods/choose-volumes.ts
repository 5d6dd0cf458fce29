// Which lights use stencil volumes in this frame.
//
// A light that stands still is cheapest with maps, which are kept. One that moves has to be drawn anew either way.
// Maps then cost by the texel, whatever is in them, and volumes by the length of the outlines. So volumes win among a
// few large flat faces, such as a maze's, and lose among bricks and bars. They also need a pass over all the receivers
// first, which a single light does not repay.
import { boxTouchesSphere, MAX } from '../boxes';
import { IS_PLACED, REACH } from '../light-source';
import type { LightSet } from '../lighting/light-set';
import { LEAST_RADIUS, type LightState } from '../lighting/light-state';
import { MAX_LIGHTS } from '../lighting/table-layout';
import type { ShadowSettings } from '../options';
import { ALL_SOLIDS, FLAT_SOLIDS, NO_VOLUMES } from '../scene/caster';
import type { CasterGroups } from '../scene/caster-groups';
import type { Survey } from '../scene/survey';
import type { MethodTable } from './method-table';

/** The most flat-shaded triangles within a light's reach. One that already has volumes may keep them a little longer. */
const MOST_TRIANGLES = 2500;
const HOLDER_BONUS = 1.25;
const LEAST_LIGHTS = 2;

/** The triangles that a light's volumes would draw, and how much of its surroundings their meshes span. */
const TRIANGLES = 0;
const SPAN = 1;
const tally = new Float64Array(2);

/** Sets each light's `volumes`, and gives the widest choice that any has made. */
export function chooseVolumes(
  { slots }: LightSet,
  survey: Survey,
  methods: MethodTable,
  settings: ShadowSettings,
): number {
  let forced = 0;
  let suited = 0;
  for (let slot = 0; slot < MAX_LIGHTS; slot++) {
    const state = slots[slot];
    if (!state) continue;
    const method = settings.debug ? 'volumes' : methods.builtInOf(state.light);
    if (state.shade === 0 || method === 'maps') state.volumes = NO_VOLUMES;
    else if (method === 'volumes') state.volumes = ALL_SOLIDS;
    else state.volumes = settings.softness === 0 && suitsVolumes(state, survey) ? FLAT_SOLIDS : NO_VOLUMES;
    if (state.volumes === ALL_SOLIDS) forced++;
    if (state.volumes === FLAT_SOLIDS) suited++;
  }
  return forced > 0 ? ALL_SOLIDS : suited >= LEAST_LIGHTS ? FLAT_SOLIDS : NO_VOLUMES;
}

function suitsVolumes(state: LightState, survey: Survey): boolean {
  if (!state.isMoving || state.light.radius > LEAST_RADIUS) return false;
  const most = MOST_TRIANGLES * (state.volumes === NO_VOLUMES ? 1 : HOLDER_BONUS);
  tally[TRIANGLES] = tally[SPAN] = 0;
  return count(survey.still, state, most) && count(survey.moving, state, most) && tally[SPAN] >= 1;
}

/** Adds to the tally, and tells whether it is still within `most`. */
function count({ groups, copies }: CasterGroups, { source, bounds }: LightState, most: number): boolean {
  for (let i = 0; i < groups.length; i++) {
    const { box, first, end } = groups.items[i];
    if (source[IS_PLACED] === 1 && !boxTouchesSphere(box, source, REACH)) continue;
    // A mesh that is larger than the light's reach is taken to have its triangles spread evenly over the ground.
    let share = 1;
    let span = 1;
    for (let axis = 0; axis < 3; axis += 2) {
      const within = Math.min(box[MAX + axis], bounds[MAX + axis]) - Math.max(box[axis], bounds[axis]);
      if (box[MAX + axis] > box[axis]) share *= Math.max(0, within) / (box[MAX + axis] - box[axis]);
      if (source[REACH] < Infinity) span *= Math.max(0, within, box[MAX + 1] - box[1]) / source[REACH];
    }
    for (let k = first; k < end; k++) {
      const { caster } = copies.items[k];
      if (!caster.suitsVolumes(FLAT_SOLIDS)) continue;
      tally[TRIANGLES] += (share * caster.run.triangles.length) / 3;
      tally[SPAN] += span / (end - first);
    }
    if (tally[TRIANGLES] > most) return false;
  }
  return true;
}
