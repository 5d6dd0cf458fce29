import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { addScaledVec3, copyVec3, createVec3, type Vec3Like } from '@engine/math';
import type { Input, ThirdPersonCamera } from '@engine/render-babylon';
import { createSandHit, type Sand } from '@engine/sand-heightspan';
import type { ToolInput } from '../tools/tool';
import { groundAt, keepInside } from '../world/box';
import type { SandScene } from '../world/scenes';

export const ACTIONS = {
  jump: [],
  press: ['MouseLeft', 'Space', 'PadA', 'PadRT'],
  turnLeft: ['KeyQ', 'PadLB'],
  turnRight: ['KeyE', 'PadRB'],
  orbit: ['MouseRight', 'MouseMiddle'],
  zoomIn: ['PadUp', 'PageUp'],
  zoomOut: ['PadDown', 'PageDown'],
};

const KEY_SPEED = 1.1;
const STEERING_REACH = 0.4;
/** A finger waits this long before it presses, in case a second one comes to move the camera. */
const TOUCH_DELAY = 0.08;

/** Turns mouse, finger, keys and gamepad into input for the tool. Until one is used, the scene's own demo plays. */
export class Cursor implements ToolInput {
  readonly at = createVec3();
  pressed = false;
  turn = 0;
  /** The aim stays on the far side of this z, which is the cut-away's. */
  maxZ = Infinity;
  /** With it, the keys steer what stands there: they aim just ahead of it, and press. */
  steered: Vec3Like | undefined;
  private demo: SandScene['demo'] | undefined;
  private seconds = 0;
  private readonly last = { x: 0, y: 0 };
  private readonly hit = createSandHit();
  /** How long one finger has been down; NaN once a second has joined it. */
  private touchSeconds = 0;

  constructor(
    private readonly input: Input,
    private readonly view: ThirdPersonCamera,
  ) {}

  get forward(): Vec3Like {
    return this.view.forward;
  }

  get isDemo(): boolean {
    return this.demo !== undefined;
  }

  stopDemo(): void {
    if (this.demo) this.pressed = false;
    this.demo = undefined;
  }

  play(demo: SandScene['demo'], sand: Sand): void {
    [this.demo, this.seconds, this.pressed] = [demo, 0, false];
    this.playDemo(0, sand, demo);
  }

  step(dt: number, sand: Sand): void {
    const { input, view, at, last } = this;
    const { pointer } = input;
    const [ahead, aside] = [input.axis('back', 'forward'), input.axis('left', 'right')];
    const steered = ahead || aside ? this.steered : undefined;
    const pressed = this.readTouch(dt) || input.down('press') || steered !== undefined;
    const orbiting = input.down('orbit') || Number.isNaN(this.touchSeconds);
    const pointed = pointer.inside && !orbiting && (pointer.x !== last.x || pointer.y !== last.y);
    [last.x, last.y] = [pointer.x, pointer.y];
    // A mouse on its way from the scene's button should not cut the demo short.
    if (pressed || ahead || aside || (pointed && this.seconds > 1)) this.demo = undefined;
    if (this.demo) return this.playDemo(dt, sand, this.demo);

    if (pointed || input.pressed('MouseLeft') || input.pressed('Touch'))
      this.aimAtPointer(sand, pressed && this.pressed);
    if (steered) copyVec3(steered, at);
    const reach = steered ? STEERING_REACH / Math.hypot(ahead, aside) : KEY_SPEED * dt;
    addScaledVec3(at, view.forward, reach * ahead, at);
    addScaledVec3(at, view.right, reach * aside, at);
    at.z = Math.min(at.z, this.maxZ);
    keepInside(sand, at, 0.02);
    if (!this.pressed || steered) at.y = groundAt(sand, at.x, at.z, at.y + 0.1);
    this.pressed = pressed;
    this.turn = input.axis('turnRight', 'turnLeft');
  }

  private playDemo(dt: number, sand: Sand, demo: SandScene['demo']): void {
    const { x, z, pressed } = demo((this.seconds += dt));
    copyVec3({ x, y: groundAt(sand, x, z), z: Math.min(z, this.maxZ) }, this.at);
    this.pressed = pressed;
  }

  private readTouch(dt: number): boolean {
    const { input } = this;
    const tapped = input.released('Touch') && this.touchSeconds <= TOUCH_DELAY;
    if (input.touches > 1) this.touchSeconds = NaN;
    else this.touchSeconds = input.down('Touch') ? this.touchSeconds + dt : 0;
    return tapped || this.touchSeconds > TOUCH_DELAY;
  }

  private aimAtPointer(sand: Sand, dragging: boolean): void {
    const { pointer, element } = this.input;
    const { camera, direction, right } = this.view;
    const perPixel = (2 * Math.tan(camera.fov / 2)) / element.clientHeight;
    const ray = direction
      .add(right.scale((pointer.x - element.clientWidth / 2) * perPixel))
      .add(Vector3.Cross(right, direction).scale((element.clientHeight / 2 - pointer.y) * perPixel))
      .normalize();
    // In a drag, the aim stays in one plane: the hole that the tool makes must not move it.
    if (!dragging && sand.raycast(camera.position, ray, 30, this.hit, { bodies: false })) {
      copyVec3(this.hit.point, this.at);
    } else if (ray.y < -0.02 && camera.position.y > this.at.y) {
      addScaledVec3(camera.position, ray, (this.at.y - camera.position.y) / ray.y, this.at);
    }
  }
}
