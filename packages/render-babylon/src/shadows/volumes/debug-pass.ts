import { BLEND_ADD } from '../../babylon-constants';
import type { ShadowDebugView } from '../options';
import type { MaskPlan } from './mask-plan';
import { LENS, type Projection } from './projection';
import type { ShapePainter } from './shape-painter';
import { BATCH, SILHOUETTE_PROGRAM, VOLUME_PROGRAM } from './volume-programs';

const HEAT = [1 / 32, 1 / 85, 1 / 255];

/** Draws the frame's volumes again, into the camera's picture. `lens` is the camera's projection matrix. */
export function drawDebugView(
  view: ShadowDebugView,
  plan: MaskPlan,
  projection: Projection,
  lens: ArrayLike<number>,
  painter: ShapePainter,
): void {
  const { engine, colour, batch, base } = painter;
  const asLines = view === 'silhouettes';
  const source = asLines ? SILHOUETTE_PROGRAM : VOLUME_PROGRAM;
  if (!base.programs.isReady(source)) return;
  base.begin();
  const program = painter.use(source);
  const isHidden = view === 'volumes' && lens[LENS.wFromZ] !== 0;
  engine.setState(false);
  engine.setAlphaMode(BLEND_ADD, true);
  engine.setDepthWrite(false);
  engine.setDepthBuffer(isHidden);
  batch[BATCH.farZ] = isHidden ? lens[LENS.zFromZ] / lens[LENS.wFromZ] : projection.farZ;
  batch[BATCH.zScale] = isHidden ? lens[LENS.zFromOne] * (1 - projection.pull) : projection.zScale;
  colour.fill(0);
  const fillsTarget = engine.getRenderWidth() === projection.width && engine.getRenderHeight() === projection.height;
  for (let i = 0; i < plan.passCount; i++) {
    const { slot, region, batches } = plan.passes[i];
    for (let channel = 0; channel < 3; channel++) {
      const hue = 0.55 + 0.45 * Math.cos(slot * 2.4 + channel * 2.1);
      colour[channel] =
        view === 'overdraw' ? HEAT[channel] : hue * (asLines ? 1 : Math.max(0.12 / plan.passCount, 0.008));
    }
    base.scissor(fillsTarget && !asLines ? region.scissor : undefined);
    for (const volumes of batches) if (volumes.count > 0) painter.draw(program, volumes, asLines);
  }
  base.end();
}
