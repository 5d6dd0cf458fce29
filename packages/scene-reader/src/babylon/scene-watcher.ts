import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { DrawnMesh } from './drawn-mesh';
import { SceneReader, type ReaderOptions } from './scene-reader';

/**
 * Reads every mesh of a scene once a frame, and notices those that come and go.
 * @example watcher.update(camera); for (const drawn of watcher.meshes) if (drawn.changes & MOVED) refit(drawn);
 */
export class SceneWatcher {
  /** One for each of `scene.meshes`, in that order. Those that are not drawn have `isShown` false. */
  readonly meshes: DrawnMesh[] = [];
  /** Those that left the scene in the last update. */
  readonly removed: DrawnMesh[] = [];
  readonly reader: SceneReader;
  private readonly displaced: DrawnMesh[] = [];

  constructor(
    private readonly scene: Scene,
    options?: ReaderOptions,
  ) {
    this.reader = new SceneReader(options);
  }

  update(camera: Camera | null): void {
    const { meshes, reader, displaced, removed } = this;
    const present = this.scene.meshes;
    reader.beginFrame();
    if (removed.length > 0) removed.length = 0;
    for (let i = 0; i < present.length; i++) {
      if (i < meshes.length && meshes[i].mesh === present[i]) {
        reader.refresh(meshes[i], camera);
        continue;
      }
      if (i < meshes.length) displaced.push(meshes[i]);
      meshes[i] = reader.read(present[i], camera);
    }
    while (meshes.length > present.length) displaced.push(meshes.pop() as DrawnMesh);
    while (displaced.length > 0) {
      const drawn = displaced.pop() as DrawnMesh;
      if (meshes.length > 0 && drawn.frame === meshes[0].frame) continue;
      // Should it come back, everything about it is news.
      drawn.frame = -1;
      drawn.isShown = false;
      removed.push(drawn);
    }
  }
}
