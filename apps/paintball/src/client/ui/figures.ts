import type { Game, Shadows } from '@engine/render-babylon';
import type { Session } from '../../net';
import { byId } from './dom';

const REFRESH_SECONDS = 0.5;

/** The panel of frame time, triangles and lights. */
export class Figures {
  readonly panel = byId('figures');
  private age = Infinity;

  constructor(
    private readonly game: Game,
    private readonly shadows: Shadows,
  ) {}

  update(dt: number, { room, ping }: Session): void {
    this.age += dt;
    if (this.age < REFRESH_SECONDS || this.panel.hidden) return;
    this.age = 0;
    const { frameMs, scriptMs, triangles } = this.game.stats;
    const { lights, shadowedLights } = this.shadows.stats;
    this.panel.textContent = [
      `${frameMs.toFixed(1)} ms a frame, ${scriptMs.toFixed(1)} in script`,
      `${Math.round(triangles).toLocaleString('en')} triangles`,
      `${lights} ${lights === 1 ? 'light' : 'lights'}, ${shadowedLights} with shadows`,
      ...(room ? [`${Math.round(ping * 1000)} ms to the server and back`] : []),
    ].join('\n');
  }
}
