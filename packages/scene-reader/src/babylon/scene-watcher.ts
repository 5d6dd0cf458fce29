import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { WatchedMeshes } from '../watched-meshes';
import type { DrawnMesh } from './drawn-mesh';
import { SceneReader, type ReaderOptions } from './scene-reader';

/**
 * Reads every mesh of a scene once a frame, and notices those that come and go.
 * @example watcher.update(camera); for (const drawn of watcher.meshes) if (drawn.changes & MOVED) refit(drawn);
 */
export class SceneWatcher extends WatchedMeshes<DrawnMesh> {
  readonly reader: SceneReader;

  constructor(
    private readonly scene: Scene,
    options?: ReaderOptions,
  ) {
    super();
    this.reader = new SceneReader(options);
  }

  update(camera: Camera | null): void {
    const { meshes, reader } = this;
    const present = this.scene.meshes;
    reader.beginFrame();
    for (let i = 0; i < present.length; i++) {
      if (i < meshes.length && meshes[i].mesh === present[i]) reader.refresh(meshes[i], camera);
      else this.put(i, reader.read(present[i], camera));
    }
    this.finish(present.length);
  }
}
