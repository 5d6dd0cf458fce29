import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { MeshLike, QuatLike, Vec3Like } from '@engine/math';
import { trianglesFromMesh, type Game } from '@engine/render-babylon';
import type { Sand, SandBody } from '@engine/sand-heightspan';
import { showSand, type SandView } from '@engine/sand-heightspan/babylon';
import type { Scenery } from '../scenery/scenery';

/** A model that pushes the sand. Move its body, and the mesh follows to wherever the sand let that get. */
export interface BodyModel {
  readonly mesh: Mesh;
  readonly body: SandBody;
}

/** One field of sand, and the things in it. */
export class SandWorld {
  readonly view: SandView<StandardMaterial>;
  /** The player's strokes so far, less those undone. */
  strokes = 0;
  rock: Mesh | undefined;
  private readonly models = new Set<BodyModel>();
  private readonly meshes = new Set<Mesh>();

  constructor(
    private readonly game: Game,
    private readonly scenery: Scenery,
    readonly sand: Sand,
  ) {
    // The same kind of material as the land round it, so that the two match. The box is small enough to draw in full.
    const material = new StandardMaterial('sand', game.scene);
    material.specularPower = 48;
    this.view = showSand(game.scene, sand, { material, maxTriangles: 1_200_000 });
  }

  /** Shows a model that the sand does not feel. */
  addModel(mesh: Mesh, at?: Vec3Like): Mesh {
    if (at) mesh.position.set(at.x, at.y, at.z);
    mesh.rotationQuaternion ??= Quaternion.FromEulerVector(mesh.rotation);
    this.meshes.add(this.scenery.addToScene(mesh));
    mesh.onDisposeObservable.addOnce(() => this.meshes.delete(mesh));
    this.game.interpolate(mesh);
    return mesh;
  }

  /** Disposing of the mesh takes the model away. */
  addBodyModel(
    mesh: Mesh,
    position: Vec3Like,
    rotation?: QuatLike,
    solid: MeshLike = trianglesFromMesh(mesh),
  ): BodyModel {
    const model = { body: this.sand.addBody(solid, { position, rotation }), mesh: this.addModel(mesh, position) };
    this.models.add(model);
    mesh.onDisposeObservable.addOnce(() => {
      if (this.models.delete(model)) model.body.remove();
    });
    return model;
  }

  step(dt: number): void {
    this.sand.step(dt);
    for (const { mesh, body } of this.models) {
      mesh.position.set(body.position.x, body.position.y, body.position.z);
      mesh.rotationQuaternion?.set(body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w);
    }
  }

  /** In the view of blocks the sand draws bodies and rock itself, as it holds them. */
  hideBlockedModels(): void {
    const isVisible = this.view.mode !== 'blocks';
    for (const { mesh } of this.models) mesh.isVisible = isVisible;
    if (this.rock) this.rock.isVisible = isVisible;
  }

  /** Marks the moment that undo goes back to. */
  beginStroke(): void {
    this.sand.checkpoint();
    this.strokes++;
  }

  dispose(): void {
    this.models.clear();
    for (const mesh of [...this.meshes]) mesh.dispose();
    this.view.dispose();
    this.view.material.dispose();
  }
}
