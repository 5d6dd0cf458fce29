import { addScaledVec3, createVec3, distanceVec3 } from '@engine/math';
import type { Input as Devices, ThirdPersonCamera } from '@engine/render-babylon';
import type { Session } from '../../net';
import { aimAt, createInput, createShotTrace, Hitboxes, MARKER, traceShot, traceView, WEAPONS } from '../../sim';
import { isBound } from './actions';
import { assistAim } from './aim-assist';

/** The doll aims at least this far ahead, or it would spin toward a wall at its shoulder. */
const NEAREST_AIM = 1.6;
/** A trackpad sends a stream of notches for one flick. */
const WHEEL_REST_SECONDS = 0.25;
/** Paint that lands further than this from the point under the crosshair counts as not getting there. */
const NEAR_ENOUGH = 0.45;
/** These choose a weapon, unless the player has given them another job. */
const WEAPON_KEYS = WEAPONS.map((_, i) => `Digit${i + 1}`);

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
  /** Clicks that the simulation has not yet been told of. */
  private clicks = 0;

  constructor(
    private readonly devices: Devices,
    private readonly camera: ThirdPersonCamera,
  ) {}

  update(dt: number, session: Session): void {
    const { devices, input } = this;
    const { move } = this.camera;
    input.moveX = move.x;
    input.moveZ = move.z;
    input.jump = devices.down('jump');
    input.crouch = devices.down('crouch');
    input.reload = devices.down('reload');
    input.flare = devices.down('flare');
    this.chooseWeapon(dt);
    this.pullTrigger();
    this.aim(dt, session);
  }

  private chooseWeapon(dt: number): void {
    const { devices, input } = this;
    const { wheel } = devices;
    const turns = wheel !== 0 && this.wheelRest <= 0 && !isBound(devices, wheel < 0 ? 'WheelUp' : 'WheelDown');
    const step = devices.pressed('swap') ? 1 : turns ? Math.sign(wheel) : 0;
    input.weapon = (input.weapon + step + WEAPONS.length) % WEAPONS.length;
    this.wheelRest = wheel === 0 ? this.wheelRest - dt : WHEEL_REST_SECONDS;
    for (let i = 0; i < WEAPON_KEYS.length; i++) {
      if (devices.pressed(WEAPON_KEYS[i]) && !isBound(devices, WEAPON_KEYS[i])) input.weapon = i;
    }
  }

  /** Clicks in two frames running would read as one long press, so the trigger is let go for a frame between them. */
  private pullTrigger(): void {
    const { devices, input } = this;
    const counts = WEAPONS[input.weapon].keepsClicks && devices.enabled;
    this.clicks = counts ? this.clicks + Number(devices.pressed('fire')) : 0;
    input.fire = this.clicks > 0 ? !input.fire : devices.down('fire');
    if (input.fire && this.clicks > 0) this.clicks--;
  }

  private aim(dt: number, { bsp, arena, view }: Session): void {
    const { players, me } = view;
    const { input, sight, shot, pivot } = this;
    const { camera, direction, currentDistance } = this.camera;
    if (this.hitboxes?.bsp !== bsp) this.hitboxes = new Hitboxes(bsp, arena.movingParts);
    const { hitboxes } = this;
    hitboxes.follow(players);
    hitboxes.followParts(view.parts);
    const { device, touches } = this.devices;
    if (device === 'touch' && touches > 0) assistAim(dt, this.camera, camera.position, view, hitboxes);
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
