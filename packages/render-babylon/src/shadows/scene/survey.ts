// Goes through a scene's meshes once a frame, and sorts the casters into those that stand still and those that move.
// Nobody has to say which is which. A caster that changes is taken out of the cached maps at once, and goes back after
// some frames of rest. Each move between the two costs a redraw of the maps that it touches, so the wait doubles every
// time: a door that opens now and then settles quickly, and a character that stops and starts soon stays out.
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { MOVED, POSED, SceneReader, sourceOf, type DrawnMesh } from '@engine/scene-reader';
import { boxHolds, copyBox, copyPoint, createBox, emptyBox, growBox } from '../boxes';
import { FrameList } from '../frame-list';
import type { ShadowSettings } from '../options';
import type { Caster } from './caster';
import { CasterGroups } from './caster-groups';
import { listCasters } from './list-casters';
import type { MeshRecord, MeshRecords } from './mesh-records';

/** Past this many changes in one frame, it is quicker to draw every cached map again than to test each. */
export const MOST_CHANGES = 256;

/** Is shown each mesh that holds geometry, to give it its lights. */
export interface MeshLighter {
  /** Tells whether a shader has to change. */
  visit(record: MeshRecord): boolean;
}

export class Survey {
  readonly still = new CasterGroups();
  readonly moving = new CasterGroups();
  /** The records of the meshes that are shown or cast. */
  readonly shown = new FrameList<MeshRecord>();
  /** Boxes in which the still casters have changed. Whoever keeps maps empties this list. */
  readonly changes = new FrameList<Float64Array>();
  /** A box around all casters, apart from skies. */
  readonly bounds = createBox();
  /** Counts the surveys. */
  time = 0;
  /** Whether some lit material falls off as 1 / d², and so takes no notice of a light's range. */
  ignoresRange = false;
  hasReceivers = false;
  /** Whether the last survey made a shader change. */
  changedShaders = false;

  private readonly reader = new SceneReader();
  /** The record of each mesh, in the order of the scene's list. */
  private readonly byIndex: MeshRecord[] = [];
  /** The records that have still casters. */
  private readonly stillOwners = new FrameList<MeshRecord>();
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
  ) {}

  run(camera: Camera | null): void {
    const { scene, byIndex, bounds, moving, stillOwners } = this;
    const { meshes } = scene;
    this.time++;
    this.frame = scene.getFrameId();
    if (this.firstFrame < 0) this.firstFrame = this.frame;
    this.ignoresRange = this.hasReceivers = this.changedShaders = false;
    this.shown.length = 0;
    if (camera) copyPoint(camera.globalPosition, this.eye, 0);
    moving.clear();
    this.reader.beginFrame();
    if (byIndex.length > meshes.length) byIndex.length = meshes.length;
    // Casters come from the whole scene, so one that a culler hides from the camera still casts.
    for (let i = 0; i < meshes.length; i++) {
      if (i === byIndex.length || byIndex[i].mesh !== meshes[i]) byIndex[i] = this.findRecord(meshes[i]);
      this.visit(byIndex[i], camera);
    }
    for (let i = 0; i < stillOwners.length; i++) {
      if (stillOwners.items[i].seenAt !== this.time) this.unsettle(stillOwners.items[i]);
    }
    if (this.isStillListStale) this.listStill();
    copyBox(this.stillBounds, 0, bounds, 0);
    this.addBounds(moving, bounds);
  }

  private findRecord(mesh: AbstractMesh): MeshRecord {
    const record = this.records.get(mesh);
    if (mesh.isAnInstance) record.shared = this.records.get(sourceOf(mesh));
    return record;
  }

  private visit(record: MeshRecord, camera: Camera | null): void {
    const { mesh, shared } = record;
    const isEnabled = mesh.isEnabled();
    // A disabled mesh is lit once, so that its shader is the right one when it appears.
    if ((isEnabled || shared.lightsCheckedAt < 0) && shared.lightsCheckedAt !== this.time) {
      shared.lightsCheckedAt = this.time;
      if (this.lighter.visit(shared)) this.changedShaders = true;
    }
    if (!isEnabled || record.standsInFor > 0 || !(mesh.isVisible || record.casting) || mesh.isBlocked) return;
    const drawn = (record.drawn ??= this.reader.read(mesh, camera));
    this.reader.refresh(drawn, camera);
    if (!drawn.source || !(drawn.isShown || record.casting)) return;
    const wasSeen = record.seenAt === this.time - 1;
    record.seenAt = this.time;
    this.shown.push(record);
    if (drawn.isShown) this.noteReceiver(record, drawn.source.mesh);

    const choice = this.chooseCasting(record);
    const offered = record.standIn ?? shared.standIn;
    const standIn = offered?.geometry ? this.reader.read(offered) : undefined; // A disposed mesh has no geometry.
    const changes = drawn.changes | (standIn?.changes ?? 0);
    const isSame = wasSeen && record.isListed && choice === record.listedChoice && standIn === record.listedStandIn;
    if (!isSame || changes & ~(MOVED | POSED)) this.relist(record, choice, standIn);
    const { casters } = record;
    for (let i = 0; i < casters.length; i++) {
      const caster = casters.items[i];
      if (changes !== 0 || (caster.part.isAlphaTested && caster.haveHolesChanged())) {
        if (isSame) this.noteChange(caster);
        caster.measure();
      }
      if (caster.isStill || caster.copyCount === 0) continue;
      if (caster.hasSettled(this.frame)) this.settle(caster);
      else this.moving.add(caster);
    }
  }

  private noteReceiver(record: MeshRecord, level: AbstractMesh): void {
    const { mesh, shared } = record;
    const { receives } = this.settings;
    const lit = level === shared.mesh ? shared : this.records.get(level);
    lit.receives = record.receives = receives ? receives(shared.mesh) : mesh.receiveShadows;
    if (this.records.hasFigures) lit.receivesAs = record.figure || this.records.findFigure(mesh) || shared.figure;
    this.hasReceivers ||= lit.receives && lit.hasLoop;
    this.ignoresRange ||= lit.ignoresRange;
  }

  /** What the application says of a mesh. Undefined leaves it to the materials. */
  private chooseCasting({ mesh, casting, shared }: MeshRecord): boolean | undefined {
    const chosen = casting ?? shared.casting;
    if (chosen !== undefined) return chosen;
    if (mesh.infiniteDistance) return false;
    return this.settings.casts?.(mesh) ?? (mesh.metadata?.castsShadows === false ? false : undefined);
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
    const { still, stillOwners, shown } = this;
    this.isStillListStale = false;
    still.clear();
    stillOwners.length = 0;
    for (let i = 0; i < shown.length; i++) {
      const { casters } = shown.items[i];
      const before = still.copies.length;
      for (let k = 0; k < casters.length; k++) if (casters.items[k].isStill) still.add(casters.items[k]);
      if (still.copies.length > before) stillOwners.push(shown.items[i]);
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
