import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Bones } from './bones';
import { DrawnGeometry } from './drawn-geometry';
import { MaterialSnapshot } from './material-snapshot';
import { MaterialState } from './material-state';

/** The state of what many meshes share. Each is brought up to date once a frame, and goes when its owner does. */
export class SharedStates {
  frame = 0;
  private readonly geometries = new WeakMap<Geometry, DrawnGeometry>();
  private readonly materials = new WeakMap<Material, MaterialState>();
  private readonly snapshots = new WeakMap<Material, MaterialSnapshot>();
  private readonly skeletons = new WeakMap<Skeleton | Mesh, Bones>();

  /** `betweenFrames` says that Babylon's caches, which last for a frame, cannot be trusted. */
  constructor(readonly betweenFrames: boolean) {}

  geometry(geometry: Geometry): DrawnGeometry {
    let state = this.geometries.get(geometry);
    if (!state) this.geometries.set(geometry, (state = new DrawnGeometry(geometry)));
    return state;
  }

  material(material: Material): MaterialState {
    let state = this.materials.get(material);
    if (!state) this.materials.set(material, (state = new MaterialState(material)));
    return state;
  }

  materialSnapshot(material: Material): MaterialSnapshot {
    let snapshot = this.snapshots.get(material);
    if (!snapshot) this.snapshots.set(material, (snapshot = new MaterialSnapshot(material, this.material(material))));
    snapshot.update(this.frame);
    return snapshot;
  }

  bones(skeleton: Skeleton, mesh: Mesh): Bones {
    const owner = skeleton.needInitialSkinMatrix ? mesh : skeleton;
    let state = this.skeletons.get(owner);
    if (!state) this.skeletons.set(owner, (state = new Bones()));
    state.update(skeleton, mesh, this.frame, this.betweenFrames);
    return state;
  }
}
