import { addScaledVec3, createVec3, distanceVec3 } from '@engine/math';
import type { Input as Devices, ThirdPersonCamera } from '@engine/render-babylon';
import type { Session } from '../../net';
import { aimAt, createInput, createShotTrace, Hitboxes, MARKER, traceShot, traceView } from '../../sim';

/** The doll aims at least this far ahead, or it would spin toward a wall at its shoulder. */
const NEAREST_AIM = 1.6;
/** A trackpad sends a stream of notches for one flick. */
const WHEEL_REST_SECONDS = 0.25;
/** Paint that lands further than this from the point under the crosshair counts as not getting there. */
const NEAR_ENOUGH = 0.45;

/** Turns keys, sticks and the camera's aim into the simulation's input. */
export class Controls {
  readonly input = { ...createInput(), weapon: MARKER };
  /** Where a shot would really land. */
  readonly shot = createShotTrace();
  /** True where that is not what the crosshair covers. */
  blocked = false;
  private readonly sight = createShotTrace();
  private readonly pivot = createVec3();
  private hitboxes: Hitboxes | undefined;
  private wheelRest = 0;

  constructor(
    private readonly devices: Devices,
    private readonly camera: ThirdPersonCamera,
  ) {}

  update(dt: number, session: Session): void {
    const { devices, input } = this;
    const { move } = this.camera;
    input.moveX = move.x;
    input.moveZ = move.z;
    input.fire = devices.down('fire');
    input.jump = devices.down('jump');
    input.crouch = devices.down('crouch');
    input.reload = devices.down('reload');
    input.flare = devices.down('flare');

    if (devices.pressed('swap') || (devices.wheel !== 0 && this.wheelRest <= 0)) input.weapon = 1 - input.weapon;
    this.wheelRest = devices.wheel === 0 ? this.wheelRest - dt : WHEEL_REST_SECONDS;
    this.aim(session);
  }

  private aim({ bsp, view: { players, me } }: Session): void {
    const { input, sight, shot, pivot } = this;
    const { camera, direction, currentDistance } = this.camera;
    if (this.hitboxes?.bsp !== bsp) this.hitboxes = new Hitboxes(bsp);
    const { hitboxes } = this;
    hitboxes.follow(players);
    // Looking from beside the doll's head leaves out whatever stands between it and the camera.
    addScaledVec3(camera.position, direction, currentDistance, pivot);
    traceView(hitboxes, players[me], pivot, direction, sight);
    aimAt(players[me], addScaledVec3(pivot, direction, Math.max(NEAREST_AIM, sight.distance), pivot), input);
    traceShot(hitboxes, players[me], input, shot);
    const meetsTarget = shot.player >= 0 && shot.player === sight.player;
    // A ball has width, so on a grazing path it lands a little short of its mark.
    this.blocked = !meetsTarget && distanceVec3(shot.point, sight.point) > NEAR_ENOUGH + 0.05 * sight.distance;
  }
}
