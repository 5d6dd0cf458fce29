import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Model } from '@engine/ase-loader/babylon';
import { clamp, copyVec3, wrapAngle } from '@engine/math';
import { createText, type TextSprite } from '@engine/render-babylon';
import { BODY, PISTOL, WEAPONS, postureOf, type Player } from '../../sim';
import { BodyPaint } from '../shading/body-paint';
import type { RenderResources } from '../world/arena-view';
import { createDollModel, type DollData } from './doll-model';
import { Gait, type Dance } from './gait';

/** How fast the body turns to the aim, and how fast a jolt dies away, per second. */
const TURN_RATE = 26;
const JOLT_RATE = 14;

/** One player's figure. */
export class Doll {
  readonly gait: Gait;
  readonly paint: BodyPaint;
  /** Where the gun in its hand ends, in the world. */
  readonly muzzle = new Vector3();
  private readonly body: Model;
  private readonly label: TextSprite;
  private readonly joints: Record<'chest' | 'pistol' | 'marker' | 'pistolMuzzle' | 'markerMuzzle', number>;
  private yaw = 0;
  private lean = 0;

  constructor(resources: RenderResources, data: DollData, team: number) {
    const { scene } = resources;
    this.gait = new Gait(data.body);
    this.paint = new BodyPaint(scene);
    const names = ['chest', 'pistol', 'marker', 'pistolMuzzle', 'markerMuzzle'];
    const indices = names.map((name) => [name, data.body.nodes.findIndex((node) => node.name === name)]);
    this.joints = Object.fromEntries(indices);

    this.body = createDollModel(resources, data, team, this.paint.patch);
    this.label = createText(scene, '', { size: 0.17, font: '700 40px system-ui, sans-serif' });
    this.label.mesh.parent = this.body.root;
    this.label.position.y = BODY.height + 0.25;
  }

  set present(present: boolean) {
    if (this.body.root.isEnabled() !== present) this.body.root.setEnabled(present);
  }

  /** Unseen, it still casts its shadow. */
  set seen(seen: boolean) {
    this.body.meshes[0].isVisible = seen;
  }

  setLabel(text: string): void {
    this.label.text = text;
    if (this.label.mesh.isEnabled(false) !== (text !== '')) this.label.mesh.setEnabled(text !== '');
  }

  /** Knocks the chest back by this many radians. */
  jolt(radians: number): void {
    this.lean = Math.min(0.25, this.lean + radians);
  }

  update(dt: number, player: Player, facing: number, dance: Dance | null): void {
    const { gait, joints, body } = this;
    gait.update(dt, player, dance);
    this.yaw += wrapAngle(facing - this.yaw) * (1 - Math.exp(-TURN_RATE * dt));
    this.lean *= Math.exp(-JOLT_RATE * dt);
    copyVec3(player.position, body.root.position);
    body.root.rotation.y = this.yaw;
    body.root.scaling.y = postureOf(player).height / BODY.height;

    const reloading = Math.sin((Math.PI * player.reloadTicks) / WEAPONS[player.weapon].reloadTicks);
    if (!dance) this.pitchChest(clamp(player.pitch, -0.7, 0.8) + this.lean - 0.35 * Math.min(1, 3 * reloading));
    const holdsPistol = player.weapon === PISTOL;
    const spare = holdsPistol ? joints.marker : joints.pistol;
    gait.pose.scales.fill(0, spare * 3, spare * 3 + 3);
    body.applyPose(gait.pose);
    body.nodes[holdsPistol ? joints.pistolMuzzle : joints.markerMuzzle]
      .computeWorldMatrix(true)
      .getTranslationToRef(this.muzzle);
    this.paint.upload();
  }

  /** Turns the chest about the X axis of the hips. */
  private pitchChest(radians: number): void {
    const { rotations } = this.gait.pose;
    const at = this.joints.chest * 4;
    const [sin, cos] = [Math.sin(radians / 2), Math.cos(radians / 2)];
    const [x, y, z, w] = [rotations[at], rotations[at + 1], rotations[at + 2], rotations[at + 3]];
    rotations[at] = cos * x + sin * w;
    rotations[at + 1] = cos * y - sin * z;
    rotations[at + 2] = cos * z + sin * y;
    rotations[at + 3] = cos * w - sin * x;
  }
}
