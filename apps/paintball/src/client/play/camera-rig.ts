import type { Scene } from '@babylonjs/core/scene.js';
import { createHit, sweepSphere, type Bsp } from '@engine/bsp';
import { clamp, copyVec3, createVec3, distanceVec3, lerp, setVec3, wrapAngle, type Vec3Like } from '@engine/math';
import { createThirdPersonCamera, type Input, type ThirdPersonCamera } from '@engine/render-babylon';
import type { Session } from '../../net';
import { CAMERA, WIDEST_ASPECT } from '../../sim';

const OVER_SHOULDER = { distance: CAMERA.distance, height: CAMERA.height, shoulder: CAMERA.shoulder, pitch: -0.14 };
/** The doll stands right of the results. */
const AT_THE_RESULTS = { distance: 3, height: 1.1, shoulder: -0.9, pitch: -0.14 };
/** The arena lies right of the title. */
const FROM_THE_AIR = { distance: 17, height: 1, shoulder: -4.5, pitch: -0.46 };
/** How fast the camera follows the feet up a step or a jump, per second. */
const CLIMB_RATE = 16;
/** Further than this in a frame, the player has been moved and the camera cuts. */
const LEAP = 2.5;
/** The pivot stays behind by up to a jump's height. In a climb, the camera then gives up its rise as well. */
const JUMP_HEIGHT = 1.09;
/** How fast it catches up on a ledge, per second. */
const LEDGE_RATE = 5;

/** Moves the camera: over the shoulder in play, round the arena behind the title, and to the front for the dance. */
export class CameraRig {
  readonly view: ThirdPersonCamera;
  private readonly target = createVec3();
  private readonly hit = createHit();
  private bsp: Bsp | undefined;
  /** How far the feet are above where the camera takes them to be. */
  private jumped = 0;
  private danceYaw: number | undefined;

  constructor(
    scene: Scene,
    private readonly input: Input,
  ) {
    this.view = createThirdPersonCamera(scene, this.target, {
      sweep: this.sweep,
      radius: CAMERA.radius,
      maxPitch: CAMERA.maxPitch,
      heightSmoothing: 0,
    });
    this.view.camera.maxZ = 1500;
  }

  /** Puts the camera behind the player, facing out of their base. */
  cut({ view: { players, me }, bsp, arena }: Session): void {
    this.bsp = bsp;
    this.danceYaw = undefined;
    this.jumped = 0;
    copyVec3(players[me].position, this.target);
    Object.assign(this.view, OVER_SHOULDER, { yaw: arena.spawns[players[me].team][me >> 1].yaw, input: this.input });
    this.view.update(Infinity);
  }

  follow(dt: number, { view: { players, me, phase } }: Session): void {
    const { target, view } = this;
    const { x, y, z } = players[me].position;
    const leapt = distanceVec3(players[me].position, target) > LEAP;
    // It may trail a rise by less than the camera's clearance, so its sweep starts above the floor.
    const eased = leapt ? y : Math.max(y - 0.18, lerp(y, target.y, Math.exp(-CLIMB_RATE * dt)));
    const risen = eased - target.y;
    setVec3(x, eased, z, target);
    this.fitToScreen();
    if (phase !== 'over') {
      this.jumped = players[me].grounded ? this.jumped * Math.exp(-LEDGE_RATE * dt) : this.jumped + risen;
      this.jumped = leapt ? 0 : clamp(this.jumped, 0, JUMP_HEIGHT + CAMERA.rise);
      view.height = CAMERA.height - Math.min(this.jumped, JUMP_HEIGHT);
      return;
    }

    view.input = undefined;
    this.jumped = 0;
    this.danceYaw ??= view.yaw + this.roomiestTurn();
    const share = 1 - Math.exp(-4 * dt);
    view.yaw = lerp(view.yaw, this.danceYaw, share);
    for (const key of ['distance', 'height', 'shoulder', 'pitch'] as const) {
      view[key] = lerp(view[key], AT_THE_RESULTS[key], share);
    }
  }

  /** Circles a maze. Another level may have a roof, so there it follows a bot. */
  tour(dt: number, { arena, bsp, view: { players } }: Session): void {
    const { view } = this;
    const isMaze = arena.seed !== null;
    this.jumped = 0;
    view.input = undefined;
    this.bsp = isMaze ? undefined : bsp;
    Object.assign(view, isMaze ? FROM_THE_AIR : OVER_SHOULDER);
    if (isMaze) setVec3(0, 0, 0, this.target);
    else copyVec3(players[1].position, this.target);
    view.yaw += dt * (isMaze ? 0.06 : 2 * wrapAngle(players[1].yaw - view.yaw));
    if (isMaze) view.update(Infinity);
  }

  /** The server sends only those whom a screen of `WIDEST_ASPECT` could show, so a wider one shows no more. */
  private fitToScreen(): void {
    const { camera } = this.view;
    const share = Math.min(1, WIDEST_ASPECT / (camera.getEngine().getAspectRatio(camera) || 1));
    camera.fov = 2 * Math.atan(Math.tan(CAMERA.fov / 2) * share);
  }

  /** The least turn after which the camera has the most room. */
  private roomiestTurn(): number {
    const from = createVec3(this.target.x, this.target.y + AT_THE_RESULTS.height, this.target.z);
    const reach = AT_THE_RESULTS.distance + 0.5;
    const room = (turn: number): number => {
      const yaw = this.view.yaw + turn;
      const to = createVec3(from.x + Math.sin(yaw) * reach, from.y + 0.4, from.z + Math.cos(yaw) * reach);
      return Math.min(reach, this.sweep(from, to, 0.3));
    };
    return [0, 1, -1, 2, -2, 3, -3, 4]
      .map((eighths) => (eighths * Math.PI) / 4)
      .reduce((a, b) => (room(b) > room(a) ? b : a));
  }

  /** Besides the level, the camera meets a ceiling `CAMERA.rise` over its pivot. */
  private readonly sweep = (from: Vec3Like, to: Vec3Like, radius: number): number => {
    if (!this.bsp) return Infinity;
    // The sweep up to the pivot is short by as much as the pivot stays behind, so the ceiling never stops it.
    const rise = CAMERA.rise - Math.max(0, this.jumped - JUMP_HEIGHT);
    const toCeiling = to.y - from.y > rise ? (distanceVec3(from, to) * rise) / (to.y - from.y) : Infinity;
    return Math.min(toCeiling, sweepSphere(this.bsp, from, to, radius, this.hit) ? this.hit.distance : Infinity);
  };
}
