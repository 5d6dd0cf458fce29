// The one answer to "what does Babylon draw for this mesh". It asks in every frame and compares, rather than listening:
// Babylon announces almost none of the changes that matter (a vertex buffer, a thin instance, a clip plane, a material's
// alpha), and a missed one is a silently wrong shadow or a hidden wall. Asking stays cheap because a geometry, a
// material, a skeleton and an instance's source are each compared once a frame however many meshes share them.
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { DrawnMesh } from './drawn-mesh';
import { DrawnSource } from './drawn-source';
import { isShown, levelOfDetail } from './meshes';
import { SharedStates } from './shared-states';

export interface ReaderOptions {
  /**
   * Set it unless all reading happens within `scene.render`, after the animations. World matrices and skeletons are then
   * computed afresh. @defaultValue false
   */
  betweenFrames?: boolean;
}

/**
 * Reads chosen meshes, and remembers enough to say what changed. Once it has seen a mesh, it allocates nothing.
 * @example reader.beginFrame(); const { source, matrices, changes } = reader.read(mesh, camera);
 */
export class SceneReader {
  readonly shared: SharedStates;
  private readonly meshes = new WeakMap<AbstractMesh, DrawnMesh>();
  private readonly sources = new WeakMap<Mesh, DrawnSource>();

  constructor(options: ReaderOptions = {}) {
    this.shared = new SharedStates(options.betweenFrames ?? false);
  }

  /** Until this is called again, each mesh is read only once. */
  beginFrame(): void {
    this.shared.frame++;
  }

  /** The mesh as `camera` is given it, or at its finest with no camera. It is read whether or not it is shown. */
  read(mesh: AbstractMesh, camera: Camera | null = null): DrawnMesh {
    let drawn = this.meshes.get(mesh);
    if (!drawn) this.meshes.set(mesh, (drawn = new DrawnMesh(mesh)));
    this.refresh(drawn, camera);
    return drawn;
  }

  /** Does what `read` does, with no look-up. */
  refresh(drawn: DrawnMesh, camera: Camera | null): void {
    const { shared } = this;
    if (drawn.frame === shared.frame) return;
    const { mesh } = drawn;
    mesh.computeWorldMatrix(shared.betweenFrames);
    const level = levelOfDetail(mesh, camera);
    const source = level && (drawn.source?.mesh === level ? drawn.source : this.sourceFor(level));
    source?.update(shared);
    // A level of detail that faces the camera has its own matrix. An instance works that out by itself.
    const turns = level && level !== mesh && level.billboardMode !== 0 && !mesh.isAnInstance;
    drawn.update(shared.frame, isShown(mesh), source, turns ? level.computeWorldMatrix() : mesh.getWorldMatrix());
  }

  private sourceFor(mesh: Mesh): DrawnSource {
    let source = this.sources.get(mesh);
    if (!source) this.sources.set(mesh, (source = new DrawnSource(mesh)));
    return source;
  }
}
