import type { Camera, LOD, Object3D } from 'three';
import { WatchedMeshes } from '../watched-meshes';
import { isMesh } from './meshes';
import { SceneReader, type DrawnMesh } from './scene-reader';

/** Reads every mesh of a scene once a frame, and notices those that come and go. World matrices must be up to date. */
export class SceneWatcher extends WatchedMeshes<DrawnMesh> {
  readonly reader = new SceneReader();

  constructor(private readonly scene: Object3D) {
    super();
  }

  /** Each `LOD` chooses its level for `camera`, as it would when it is drawn. */
  update(camera: Camera | null): void {
    this.reader.beginFrame();
    this.finish(this.visit(this.scene, camera, 0));
  }

  private visit(object: Object3D, camera: Camera | null, count: number): number {
    if (camera && 'isLOD' in object && (object as LOD).autoUpdate) (object as LOD).update(camera);
    if (isMesh(object)) this.put(count++, this.reader.read(object));
    for (let i = 0; i < object.children.length; i++) count = this.visit(object.children[i], camera, count);
    return count;
  }
}
