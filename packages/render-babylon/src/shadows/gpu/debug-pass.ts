import type { LayerPlan } from '../plan/layer-plan';
import type { Projection } from '../plan/projection';
import { BLEND_ADD } from '../../babylon-constants';
import type { Painter } from './painter';

/**
 * What to draw over the picture: each light's `volumes` in a colour of its own, the `silhouettes` that they grow from,
 * or `overdraw`, which goes from red through yellow to white where more faces of volumes cover a pixel.
 */
export type ShadowDebugView = 'volumes' | 'silhouettes' | 'overdraw';

const HEAT = [1 / 32, 1 / 85, 1 / 255];

/** Draws the frame's volumes again, into the camera's picture. `lens` is the camera's projection matrix. */
export function drawDebugView(
  view: ShadowDebugView,
  plan: LayerPlan,
  projection: Projection,
  lens: ArrayLike<number>,
  painter: Painter,
): void {
  const { engine, colour, batch } = painter;
  const asLines = view === 'silhouettes';
  if (!painter.programs.isReady(asLines ? 'silhouette' : 'volume')) return;
  painter.begin();
  const program = painter.use(asLines ? 'silhouette' : 'volume');
  const isHidden = view === 'volumes' && lens[11] !== 0;
  engine.setState(false);
  engine.setAlphaMode(BLEND_ADD, true);
  engine.setDepthWrite(false);
  engine.setDepthBuffer(isHidden);
  batch[2] = isHidden ? lens[10] / lens[11] : projection.clipZ[0];
  batch[3] = isHidden ? lens[14] * (1 - projection.scales[2]) : projection.clipZ[1];
  colour[3] = 0;
  const fillsTarget = engine.getRenderWidth() === projection.width && engine.getRenderHeight() === projection.height;
  for (let i = 0; i < plan.passCount; i++) {
    const { slot, region, batches } = plan.passes[i];
    for (let channel = 0; channel < 3; channel++) {
      const hue = 0.55 + 0.45 * Math.cos(slot * 2.4 + channel * 2.1);
      colour[channel] =
        view === 'overdraw' ? HEAT[channel] : hue * (asLines ? 1 : Math.max(0.12 / plan.passCount, 0.008));
    }
    painter.scissor(fillsTarget && !asLines ? region.scissor : undefined);
    for (const volumes of batches) if (volumes.count > 0) painter.draw(program, volumes, asLines);
  }
  painter.end();
}
