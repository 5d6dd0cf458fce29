import type { BufferGeometry, Mesh, Plane } from 'three';
import { PlacedMesh } from '../placed-mesh';
import { DrawnGeometry } from './drawn-geometry';
import { DrawnSource } from './drawn-source';
import { isShown } from './meshes';

/** One of three.js's meshes as it is drawn now. */
export type DrawnMesh = PlacedMesh<Mesh, DrawnSource>;

/**
 * Reads chosen meshes, and remembers enough to say what changed. World matrices must be up to date, as they are in
 * `scene.onBeforeRender` or after `updateMatrixWorld`.
 * @example reader.beginFrame(); const { source, matrices, changes } = reader.read(mesh);
 */
export class SceneReader {
  /** The renderer's `clippingPlanes`, which the scene does not know. */
  rendererPlanes: readonly Plane[] = [];
  private frame = 0;
  private readonly meshes = new WeakMap<Mesh, DrawnMesh>();
  private readonly geometries = new WeakMap<BufferGeometry, DrawnGeometry>();

  /** Until this is called again, each mesh is read only once. */
  beginFrame(): void {
    this.frame++;
  }

  /** The mesh is read whether or not it is shown. */
  read(mesh: Mesh): DrawnMesh {
    let drawn = this.meshes.get(mesh);
    if (!drawn) this.meshes.set(mesh, (drawn = new PlacedMesh(mesh)));
    if (drawn.frame === this.frame) return drawn;
    const source = drawn.source?.geometry.geometry === mesh.geometry ? drawn.source : this.createSource(mesh);
    source.update(this.rendererPlanes);
    const hasCopies = source.thinInstanceCount > 0 || !('isInstancedMesh' in mesh);
    drawn.place(this.frame, isShown(mesh), source, mesh.matrixWorld.elements, hasCopies);
    return drawn;
  }

  private createSource(mesh: Mesh): DrawnSource {
    let geometry = this.geometries.get(mesh.geometry);
    if (!geometry) this.geometries.set(mesh.geometry, (geometry = new DrawnGeometry(mesh.geometry)));
    return new DrawnSource(mesh, geometry);
  }
}
