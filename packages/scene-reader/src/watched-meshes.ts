import type { PlacedMesh } from './placed-mesh';

/** The meshes of a scene from one frame to the next. While the scene keeps its meshes, it allocates nothing. */
export class WatchedMeshes<Drawn extends PlacedMesh> {
  /** One for each mesh of the scene, in the scene's order. Those that are not drawn have `isShown` false. */
  readonly meshes: Drawn[] = [];
  /** Those that left the scene in the last update. */
  readonly removed: Drawn[] = [];
  private readonly displaced: Drawn[] = [];

  /** Says which mesh is at a place in this frame. Places are filled in order. */
  protected put(index: number, drawn: Drawn): void {
    const { meshes } = this;
    if (index < meshes.length && meshes[index] !== drawn) this.displaced.push(meshes[index]);
    meshes[index] = drawn;
  }

  /** Ends a frame that had `count` meshes. */
  protected finish(count: number): void {
    const { meshes, displaced, removed } = this;
    if (removed.length > 0) removed.length = 0;
    while (meshes.length > count) displaced.push(meshes.pop() as Drawn);
    while (displaced.length > 0) {
      const drawn = displaced.pop() as Drawn;
      if (count > 0 && drawn.frame === meshes[0].frame) continue;
      drawn.frame = -1; // Should it come back, everything about it is news.
      drawn.isShown = false;
      removed.push(drawn);
    }
  }
}
