import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { copyVec3 } from '@engine/math';
import type { ThirdPersonCamera } from '@engine/render-babylon';
import { WEAPONS, type GameEvent } from '../../sim';
import type { View } from '../../net';
import type { Controls } from '../play/controls';
import { byId, classOf, fillOf, flash, make, whenChanged } from './dom';

const THREAT_SECONDS = 1.4;
const SMALLEST_RING = 7;

/** The middle of the screen: where paint will go, whether it hit, and where the hits that you take come from. */
export class Crosshair {
  private readonly landing = byId('landing');
  private readonly setOnTarget = classOf('crosshair', 'on-target');
  private readonly setBlocked = classOf('crosshair', 'blocked');
  private readonly setReload = fillOf('reload-ring');
  private readonly showReload = whenChanged((shown: boolean) => (byId('reload-ring').hidden = !shown));
  private readonly showLanding = whenChanged((shown: boolean) => (this.landing.hidden = !shown));
  private readonly setRadius = whenChanged((pixels: number) =>
    byId('spread').style.setProperty('--radius', `${pixels}`),
  );
  private readonly threats = Array.from({ length: 4 }, () => ({ sign: make('i'), yaw: 0, secondsLeft: 0 }));
  private readonly point = new Vector3();

  constructor(
    private readonly controls: Controls,
    private readonly view: ThirdPersonCamera,
  ) {
    byId('threats').append(...this.threats.map(({ sign }) => sign));
  }

  notice({ type, player, other, direction }: GameEvent, me: number): void {
    if (type !== 'hit') return;
    if (player === me) flash(byId('hit-marker'), 0.3);
    if (other !== me) return;
    const threat = this.threats.reduce((a, b) => (b.secondsLeft < a.secondsLeft ? b : a));
    threat.yaw = Math.atan2(direction.x, direction.z);
    threat.secondsLeft = THREAT_SECONDS;
    flash(threat.sign, THREAT_SECONDS);
    flash(byId('splashes'), 0.35);
  }

  update(dt: number, { players, me }: View): void {
    const { shot, blocked } = this.controls;
    const { camera, yaw } = this.view;
    const { weapon, reloadTicks } = players[me];
    const inView = Vector3.TransformCoordinatesToRef(
      copyVec3(shot.point, this.point),
      camera.getViewMatrix(),
      this.point,
    );
    const depth = -inView.z;
    const pixelsAMetre = window.innerHeight / 2 / Math.tan(camera.fov / 2) / Math.max(0.1, depth);

    this.setRadius(Math.max(SMALLEST_RING, Math.round(shot.spread * shot.distance * pixelsAMetre)));
    this.setOnTarget(shot.player >= 0);
    this.setBlocked(blocked);
    this.showLanding(blocked && shot.hit && depth > 0);
    if (blocked) this.landing.style.translate = `${inView.x * pixelsAMetre}px ${-inView.y * pixelsAMetre}px`;
    this.showReload(reloadTicks > 0);
    this.setReload(1 - reloadTicks / WEAPONS[weapon].reloadTicks);

    for (const threat of this.threats) {
      threat.secondsLeft -= dt;
      if (threat.secondsLeft > 0) threat.sign.style.rotate = `${yaw - threat.yaw}rad`;
    }
  }
}
