import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { sourceOf, STALE, type SceneReader } from '@engine/scene-reader';
import { FrameList } from '../frame-list';
import type { ShadowSettings } from '../options';
import { FollowedMesh } from './followed-mesh';
import type { MeshRecords } from './mesh-records';

/**
 * Finds the meshes of a scene that need attention in a frame. Its loop is kept short and apart from that work, so that
 * the processor can fetch several meshes from memory at once.
 */
export class MeshWalk {
  /** In the order of the scene's list. */
  readonly all: FollowedMesh[] = [];
  /** The places in `all` of those that move or have to be read, and beside each what `follow` gave. */
  readonly due = new FrameList<number>();
  readonly changes = new FrameList<number>();
  /** Those that have left the scene. */
  readonly gone = new FrameList<FollowedMesh>();
  /** The `needs` of those that do not have to be read. */
  needs = 0;
  private readonly meshes: AbstractMesh[] = [];
  private time = 0;

  constructor(
    private readonly scene: Scene,
    private readonly records: MeshRecords,
    private readonly settings: ShadowSettings,
    private readonly reader: SceneReader,
  ) {}

  /** `readsAll` says that something has changed that may concern any mesh. */
  run(camera: Camera | null, readsAll: boolean): void {
    const { all, due, records, settings } = this;
    const selectsLevels = Boolean(this.scene.customLODSelector);
    this.matchScene();
    due.length = this.changes.length = 0;
    let needs = 0;
    for (let i = 0; i < all.length; i++) {
      const followed = all[i];
      const { mesh, master } = followed;
      if (followed.isEmpty && !selectsLevels && !master.geometry && !master.hasLODLevels) continue;
      let mayFollow = !readsAll && followed.isTaken && followed.hasSameChoices(settings);
      if (mayFollow && records.hasFigures) mayFollow = records.findFigure(mesh) === followed.figure;
      const changes = mayFollow ? followed.follow(camera, selectsLevels) : STALE;
      if (changes !== STALE) needs |= followed.needs;
      if (changes === 0 && !followed.isMoving) continue;
      due.push(i);
      this.changes.push(changes);
    }
    this.needs = needs;
  }

  private matchScene(): void {
    const { all, gone, meshes: known } = this;
    const { meshes } = this.scene;
    const time = ++this.time;
    gone.length = 0;
    for (let i = 0; i < Math.max(meshes.length, known.length); i++) {
      if (i < meshes.length && i < known.length && known[i] === meshes[i]) continue;
      if (i < known.length) gone.push(all[i]);
      if (i >= meshes.length) continue;
      known[i] = meshes[i];
      all[i] = this.find(meshes[i]);
      all[i].foundAt = time;
    }
    if (known.length > meshes.length) known.length = all.length = meshes.length;
    // Most have only moved up in the list.
    let count = 0;
    for (let i = 0; i < gone.length; i++) if (gone.items[i].foundAt !== time) gone.items[count++] = gone.items[i];
    gone.length = count;
  }

  private find(mesh: AbstractMesh): FollowedMesh {
    const record = this.records.get(mesh);
    if (mesh.isAnInstance) record.shared = this.records.get(sourceOf(mesh));
    return (record.snapshot ??= new FollowedMesh(record, this.reader)) as FollowedMesh;
  }
}
