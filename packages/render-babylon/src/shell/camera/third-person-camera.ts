import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.pure.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3Like } from '@engine/math';
import { checkFinite, checkRange, invalidArgument } from '@engine/math/check';
import type { Input } from '../input/input';

/** The settings of a third-person camera. All can be changed while it runs. */
export interface ThirdPersonSettings {
  /** Turns the view by mouse, touch and the `look…` actions. Without it, set `yaw` and `pitch` yourself. */
  input: Input | undefined;
  /** Tells how far a sphere gets from `from` toward `to` before it touches a wall; `Infinity` if it touches none. */
  sweep: ((from: Vec3Like, to: Vec3Like, radius: number) => number) | undefined;
  /** Metres behind the pivot, where no wall is in the way. @defaultValue 4 */
  distance: number;
  /** Metres from the target up to the pivot. @defaultValue 1.5 */
  height: number;
  /** Seconds over which the pivot catches up with a change of height, as on stairs; 0 follows at once. @defaultValue 0.1 */
  heightSmoothing: number;
  /** Metres from the target right to the pivot. @defaultValue 0 */
  shoulder: number;
  /** Metres kept between the camera and any wall. @defaultValue 0.2 */
  radius: number;
  /** Radians about +Y; 0 looks along -Z. @defaultValue 0 */
  yaw: number;
  /** Radians above the horizon that it looks. @defaultValue -0.3 */
  pitch: number;
  /** The lowest pitch. @defaultValue -1.35 */
  minPitch: number;
  /** The highest pitch. @defaultValue 1.1 with `sweep`; without, as far as keeps the camera above the target */
  maxPitch: number;
  /** Radians to a pixel of mouse movement. @defaultValue 0.0025 */
  sensitivity: number;
  /** Radians a second at full stick. @defaultValue 3 */
  stickSpeed: number;
  /** Makes pushing forward look down. @defaultValue false */
  invertY: boolean;
}

/** A camera that orbits behind a target and stays out of walls. */
export interface ThirdPersonCamera extends ThirdPersonSettings {
  /** Babylon's camera. */
  readonly camera: TargetCamera;
  /** The point or node that it follows. */
  target: Vec3Like | TransformNode;
  /** The unit vector that it looks along. */
  readonly direction: Vector3;
  /** The level unit vector ahead. */
  readonly forward: Vector3;
  /** The level unit vector to the right of the screen. */
  readonly right: Vector3;
  /** Where `forward`, `back`, `left` and `right` ask to walk, as a level vector no longer than 1. */
  readonly move: Vector3;
  /** Metres behind the pivot, after walls. Fade the player out when this is small. */
  readonly currentDistance: number;
  /** Places the camera now. It does so by itself before each frame. `Infinity` skips the easing, as after a respawn. */
  update(dt: number): void;
  /** Removes the camera. */
  dispose(): void;
}

/** How fast the camera backs off once a wall is out of the way, per second. It closes in at once. */
const EASE_OUT_RATE = 6;
/** A finger has far less room than a mouse. */
const TOUCH_GAIN = 2.5;
/** Stops each sweep short, so that the next does not start in touch with the wall. */
const SKIN = 0.005;
/** The pivot falls no further behind than this. */
const MOST_LAG = 0.7;
/** A target whose height changes by more in one frame was put there, and the camera goes with it. */
const TELEPORT_HEIGHT = 1;
/** How far above the middle of the picture the target may come, as a share of the field of view. */
const MOST_OFF_CENTRE = 0.4;

/**
 * Makes the active camera one that follows `target`.
 * @example const view = createThirdPersonCamera(game.scene, player, { input: game.input });
 */
export function createThirdPersonCamera(
  scene: Scene,
  target: Vec3Like | TransformNode,
  options: Partial<ThirdPersonSettings> = {},
): ThirdPersonCamera {
  return new FollowingCamera(scene, target, options);
}

class FollowingCamera implements ThirdPersonCamera {
  input: Input | undefined;
  sweep: ThirdPersonSettings['sweep'];
  distance = 4;
  height = 1.5;
  heightSmoothing = 0.1;
  shoulder = 0;
  radius = 0.2;
  yaw = 0;
  pitch = -0.3;
  minPitch = -1.35;
  maxPitch = 1.1;
  sensitivity = 0.0025;
  stickSpeed = 3;
  invertY = false;
  currentDistance = 0;
  readonly camera: TargetCamera;
  readonly direction = new Vector3();
  readonly forward = new Vector3();
  readonly right = new Vector3();
  /** The share of the boom's rise that it keeps. Under a low ceiling that is less than 1. */
  private rise = 1;
  private targetY = 0;
  /** How far the pivot is below its place above the target. */
  private lag = 0;
  private readonly boom = new Vector3();
  private readonly walk = new Vector3();
  private readonly pivot = new Vector3();
  private readonly goal = new Vector3();

  constructor(
    private readonly scene: Scene,
    public target: Vec3Like | TransformNode,
    options: Partial<ThirdPersonSettings>,
  ) {
    Object.assign(this, Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)));
    if (!target) throw invalidArgument('The target', target, 'a node or a point to follow');
    const { height, shoulder, yaw, pitch, sensitivity, stickSpeed } = this;
    for (const [name, value] of Object.entries({ height, shoulder, yaw, pitch, sensitivity, stickSpeed }))
      checkFinite(name, value);
    checkRange('distance', this.distance, 0, 1e6);
    checkRange('heightSmoothing', this.heightSmoothing, 0, 10);
    checkRange('radius', this.radius, 0.001, 1e6);
    if (!this.sweep) this.maxPitch = options.maxPitch ?? Math.atan2(0.8 * this.height, this.distance);

    const camera = new TargetCamera('third person', new Vector3(), scene);
    camera.fov = 1;
    camera.minZ = 0.4 * this.radius; // The near plane's corners then stay within the radius, up to a 4:1 screen.
    scene.activeCamera = this.camera = camera;
    const observer = scene.onBeforeRenderObservable.add(() => {
      const dt = scene.getEngine().getDeltaTime() / 1000;
      this.turn(dt);
      this.update(dt);
    });
    camera.onDisposeObservable.addOnce(() => observer.remove());
    this.update(Infinity);
  }

  get move(): Vector3 {
    const { input, forward, right } = this;
    const ahead = input?.axis('back', 'forward') ?? 0;
    const aside = input?.axis('left', 'right') ?? 0;
    const scale = 1 / Math.max(1, Math.sqrt(ahead * ahead + aside * aside));
    return this.walk.set(
      (forward.x * ahead + right.x * aside) * scale,
      0,
      (forward.z * ahead + right.z * aside) * scale,
    );
  }

  update(dt: number): void {
    const { camera, direction, forward, pivot, goal, target } = this;
    const hand = this.scene.useRightHandedSystem ? 1 : -1;
    this.pitch = Math.min(this.maxPitch, Math.max(this.minPitch, this.pitch));
    forward.set(-Math.sin(this.yaw), 0, -Math.cos(this.yaw));
    this.right.set(-forward.z * hand, 0, forward.x * hand);
    direction.set(forward.x * Math.cos(this.pitch), Math.sin(this.pitch), forward.z * Math.cos(this.pitch));

    // The path from the target goes up, aside and back. Each leg is swept, so a low roof or a wall at the shoulder is kept out too.
    if ('computeWorldMatrix' in target) target.computeWorldMatrix(true).getTranslationToRef(pivot);
    else pivot.set(target.x, target.y, target.z);
    this.followHeight(dt);
    goal.set(pivot.x, pivot.y + this.height - this.lag, pivot.z);
    pivot.y += Math.min(this.height, 2 * this.radius); // Clear of the floor.
    Vector3.LerpToRef(pivot, goal, this.freeShare(), pivot);
    this.right.scaleToRef(this.shoulder, goal).addInPlace(pivot);
    Vector3.LerpToRef(pivot, goal, this.freeShare(), pivot);
    const left = Math.exp(-EASE_OUT_RATE * dt);
    const free = this.chooseBoom(left);

    const eased = free + (this.currentDistance - free) * left;
    this.currentDistance = eased < free ? eased : free;
    this.boom.scaleToRef(this.currentDistance, camera.position).addInPlace(pivot);
    camera.rotation.set(this.pitch * hand, hand > 0 ? this.yaw : this.yaw + Math.PI, 0);
  }

  dispose(): void {
    this.camera.dispose();
  }

  /** `pivot` holds the target's position. */
  private followHeight(dt: number): void {
    const change = this.pivot.y - this.targetY;
    this.targetY = this.pivot.y;
    const snaps = !(Math.abs(change) < TELEPORT_HEIGHT) || this.heightSmoothing === 0;
    const lag = snaps ? 0 : (this.lag + change) * Math.exp(-dt / this.heightSmoothing);
    this.lag = Math.max(-MOST_LAG, Math.min(MOST_LAG, lag));
  }

  /**
   * Points `boom` from the pivot to the camera, and gives its free length. A boom that rises into a ceiling is lowered
   * to run under it, while the view keeps its direction. `left` is the share of an easing that this frame leaves undone.
   */
  private chooseBoom(left: number): number {
    const straight = this.sweepBoom(1);
    let wanted = 1;
    if (straight < this.distance && this.direction.y < 0) {
      const underCeiling = straight / this.distance;
      if (this.sweepBoom(underCeiling) > straight) wanted = underCeiling;
    } else if (this.rise === 1) return straight;
    const eased = wanted + (this.rise - wanted) * left;
    this.rise = eased > wanted || wanted - eased < 1e-4 ? wanted : eased;
    return this.sweepBoom(this.rise);
  }

  /** Sets `boom` to keep a share of its rise, and gives its free length. */
  private sweepBoom(rise: number): number {
    const { boom, direction, pivot } = this;
    boom.set(-direction.x, direction.y < 0 ? -direction.y * rise : -direction.y, -direction.z).normalize();
    let length = this.distance;
    if (rise < 1) {
      // Looking steeply down from a low boom would lose the target, so the boom shortens to keep its middle in view.
      const slope = Math.tan(Math.max(0, -this.pitch - MOST_OFF_CENTRE * this.camera.fov));
      const shortfall = slope * Math.sqrt(1 - boom.y * boom.y) - boom.y;
      if (shortfall > 0) length = Math.min(length, Math.max(0, pivot.y - this.targetY) / 2 / shortfall);
    }
    boom.scaleToRef(length, this.goal).addInPlace(pivot);
    return length * this.freeShare();
  }

  private turn(dt: number): void {
    const { input } = this;
    if (!input) return;
    const perPixel = this.sensitivity * (input.device === 'touch' ? TOUCH_GAIN : 1);
    const stickX = input.axis('lookLeft', 'lookRight');
    const stickY = input.axis('lookUp', 'lookDown');
    // Speed grows with the square of the tilt, which leaves room for fine aim.
    const perTilt = this.stickSpeed * dt * Math.sqrt(stickX * stickX + stickY * stickY);
    this.yaw -= (input.look.x * perPixel + stickX * perTilt) * (this.scene.useRightHandedSystem ? 1 : -1);
    this.pitch -= (input.look.y * perPixel + stickY * perTilt) * (this.invertY ? -1 : 1);
  }

  /** The share of the way from the pivot to the goal that is free of walls. */
  private freeShare(): number {
    const length = Vector3.Distance(this.pivot, this.goal);
    if (!this.sweep || length === 0) return 1;
    const reach = this.sweep(this.pivot, this.goal, this.radius);
    return reach < length ? Math.max(0, reach - SKIN) / length : 1;
  }
}
