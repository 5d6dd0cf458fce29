// Goes through a scene's meshes once a frame, and sorts the casters into those that stand still and those that move.
// Nobody has to say which is which. A caster that changes is taken out of the cached maps at once, and goes back after
// some frames of rest. Each move between the two costs a redraw of the maps that it touches, so the wait doubles every
// time: a door that opens now and then settles quickly, and a character that stops and starts soon stays out.
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { MOVED, POSED, SceneReader, STALE, type DrawnMesh } from '@engine/scene-reader';
import { boxHolds, copyBox, copyPoint, createBox, emptyBox, growBox } from '../boxes';
import { FrameList } from '../frame-list';
import type { ShadowSettings } from '../options';
import type { Caster } from './caster';
import { CasterGroups } from './caster-groups';
import { chooseCasting, chooseReceiving, IGNORES_RANGE, RECEIVES, type FollowedMesh } from './followed-mesh';
import { listCasters } from './list-casters';
import type { MeshRecord, MeshRecords } from './mesh-records';
import { MeshWalk } from './mesh-walk';

/** Past this many changes in one frame, it is quicker to draw every cached map again than to test each. */
export const MOST_CHANGES = 256;

/** Is shown each mesh that holds geometry, to give it its lights. */
export interface MeshLighter {
  /** Goes up when a mesh may need a visit though it has not changed itself. */
  readonly version: number;
  /** Tells whether a shader has to change. */
  visit(record: MeshRecord): boolean;
}

export class Survey {
  readonly still = new CasterGroups();
  readonly moving = new CasterGroups();
  /** Boxes in which the still casters have changed. Whoever keeps maps empties this list. */
  readonly changes = new FrameList<Float64Array>();
  /** A box around all casters, apart from skies. */
  readonly bounds = createBox();
  /** Counts the surveys. */
  time = 0;
  /** Whether the last survey made a shader change. */
  changedShaders = false;

  private readonly reader = new SceneReader();
  private readonly walk: MeshWalk;
  private version = -1;
  private needs = 0;
  private readonly shownList = new FrameList<MeshRecord>();
  private isShownListStale = false;
  private readonly stillBounds = createBox();
  private isStillListStale = false;
  private readonly eye = new Float64Array(3);
  private frame = 0;
  private firstFrame = -1;

  constructor(
    private readonly scene: Scene,
    private readonly records: MeshRecords,
    private readonly settings: ShadowSettings,
    private readonly lighter: MeshLighter,
  ) {
    this.walk = new MeshWalk(scene, records, settings, this.reader);
  }

  /** The records of the meshes that are shown or cast. */
  get shown(): FrameList<MeshRecord> {
    const { shownList } = this;
    if (!this.isShownListStale) return shownList;
    this.isShownListStale = false;
    shownList.length = 0;
    const { all } = this.walk;
    for (let i = 0; i < all.length; i++) if (all[i].record.isSeen) shownList.push(all[i].record);
    return shownList;
  }

  get hasReceivers(): boolean {
    return (this.needs & RECEIVES) !== 0;
  }

  /** Whether some lit material falls off as 1 / d², and so takes no notice of a light's range. */
  get ignoresRange(): boolean {
    return (this.needs & IGNORES_RANGE) !== 0;
  }

  run(camera: Camera | null): void {
    const { walk, bounds, moving } = this;
    const { all, due, gone } = walk;
    this.time++;
    this.frame = this.scene.getFrameId();
    if (this.firstFrame < 0) this.firstFrame = this.frame;
    this.changedShaders = false;
    if (camera) copyPoint(camera.globalPosition, this.eye, 0);
    moving.clear();
    this.reader.beginFrame();
    // Casters come from the whole scene, so one that a culler hides from the camera still casts.
    const version = this.lighter.version + this.records.version;
    walk.run(camera, version !== this.version);
    this.version = version;
    this.needs = walk.needs;
    for (let i = 0; i < gone.length; i++) this.hide(gone.items[i]);
    for (let i = 0; i < due.length; i++) {
      const changes = walk.changes.items[i];
      if (changes === STALE) this.read(all[due.items[i]], camera);
      else this.move(all[due.items[i]], changes);
    }
    if (this.isStillListStale) this.listStill();
    copyBox(this.stillBounds, 0, bounds, 0);
    this.addBounds(moving, bounds);
  }

  private move(followed: FollowedMesh, changes: number): void {
    const { caster } = followed;
    if (!caster) return;
    if (changes !== 0) {
      this.noteChange(caster);
      caster.updateBoxes();
    }
    followed.isMoving = this.sort(caster);
  }

  private read(followed: FollowedMesh, camera: Camera | null): void {
    const { record } = followed;
    const { mesh, shared } = record;
    const isEnabled = mesh.isEnabled();
    followed.drop();
    followed.isEmpty = !followed.master.geometry;
    // A disabled mesh is lit once, so that its shader is the right one when it appears.
    if (isEnabled || shared.lightsCheckedAt < 0) this.light(shared);
    if (!isEnabled || record.standsInFor > 0 || !(mesh.isVisible || record.casting) || mesh.isBlocked)
      return this.hide(followed);
    const drawn = (record.drawn ??= this.reader.read(mesh, camera));
    this.reader.refresh(drawn, camera);
    if (!drawn.source?.geometry || !(drawn.isShown || record.casting)) return this.hide(followed);
    const wasSeen = record.isSeen;
    record.isSeen = true;
    this.isShownListStale ||= !wasSeen;
    followed.isEmpty = false;
    if (drawn.isShown) this.noteReceiver(followed, drawn.source.mesh);

    const choice = chooseCasting(mesh, record.casting ?? shared.casting, this.settings);
    const offered = record.standIn ?? shared.standIn;
    const standIn = offered?.geometry ? this.reader.read(offered) : undefined; // A disposed mesh has no geometry.
    const changes = drawn.changes | (standIn?.changes ?? 0);
    const isSame = wasSeen && record.isListed && choice === record.listedChoice && standIn === record.listedStandIn;
    if (!isSame || changes & ~(MOVED | POSED)) this.relist(record, choice, standIn);
    const { casters } = record;
    followed.isMoving = false;
    for (let i = 0; i < casters.length; i++) {
      const caster = casters.items[i];
      if (changes !== 0 || (caster.part.isAlphaTested && caster.haveHolesChanged())) {
        if (isSame) this.noteChange(caster);
        caster.measure();
      }
      followed.isMoving = this.sort(caster);
    }
    if (!offered && followed.take(drawn)) followed.takeChoices();
  }

  private hide(followed: FollowedMesh): void {
    const { record } = followed;
    followed.drop();
    if (!record.isSeen) return;
    record.isSeen = false;
    this.isShownListStale = true;
    this.unsettle(record);
  }

  private light(record: MeshRecord): void {
    if (record.lightsCheckedAt === this.time) return;
    record.lightsCheckedAt = this.time;
    if (this.lighter.visit(record)) this.changedShaders = true;
  }

  private noteReceiver(followed: FollowedMesh, level: AbstractMesh): void {
    const { record } = followed;
    const { mesh, shared } = record;
    const lit = level === shared.mesh ? shared : this.records.get(level);
    this.light(lit);
    lit.receives = record.receives = chooseReceiving(shared.mesh, this.settings);
    followed.figure = this.records.findFigure(mesh);
    lit.receivesAs = record.figure || followed.figure || shared.figure;
    followed.needs = (lit.receives && lit.hasLoop ? RECEIVES : 0) | (lit.ignoresRange ? IGNORES_RANGE : 0);
    this.needs |= followed.needs;
  }

  /** Puts a caster among the moving ones, or into the cached maps once it has rested. Tells whether it still moves. */
  private sort(caster: Caster): boolean {
    if (caster.isStill || caster.copyCount === 0) return false;
    if (caster.hasSettled(this.frame)) this.settle(caster);
    else this.moving.add(caster);
    return !caster.isStill;
  }

  private relist(record: MeshRecord, choice: boolean | undefined, standIn: DrawnMesh | undefined): void {
    const { casters } = record;
    this.unsettle(record);
    listCasters(record, choice, standIn);
    record.isListed = true;
    record.listedChoice = choice;
    record.listedStandIn = standIn;
    // What is there from the start is most likely the level. What comes later may be a bullet.
    const isFromStart = this.frame <= this.firstFrame + 1;
    for (let i = 0; i < casters.length; i++) {
      const caster = casters.items[i];
      caster.measure();
      if (!isFromStart || caster.source.pose) caster.noteChange(this.frame);
    }
  }

  private settle(caster: Caster): void {
    caster.isStill = this.isStillListStale = true;
    this.addChange(caster.box);
  }

  private noteChange(caster: Caster): void {
    if (caster.isStill) {
      this.isStillListStale = true;
      this.addChange(caster.box);
    }
    caster.noteChange(this.frame);
  }

  private unsettle({ casters }: MeshRecord): void {
    for (let i = 0; i < casters.length; i++) if (casters.items[i].isStill) this.noteChange(casters.items[i]);
  }

  private addChange(box: Float64Array): void {
    if (this.changes.length < MOST_CHANGES) copyBox(box, 0, this.changes.reuse(createBox), 0);
  }

  private listStill(): void {
    const { still, shown } = this;
    this.isStillListStale = false;
    still.clear();
    for (let i = 0; i < shown.length; i++) {
      const { casters } = shown.items[i];
      for (let k = 0; k < casters.length; k++) if (casters.items[k].isStill) still.add(casters.items[k]);
    }
    emptyBox(this.stillBounds);
    this.addBounds(still, this.stillBounds);
  }

  private addBounds({ groups }: CasterGroups, bounds: Float64Array): void {
    for (let i = 0; i < groups.length; i++) {
      const { box, leader } = groups.items[i];
      if (!(leader.glows && boxHolds(box, this.eye))) growBox(bounds, box, 0);
    }
  }
}
