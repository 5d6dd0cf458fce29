import { copyQuat, copyVec3, EngineError, type IndexedMesh, type QuatLike, type Vec3Like } from '@engine/math';
import { ContactPatch } from '../bodies/contact';
import { loadOfLayer, loadOn } from '../bodies/load-carrier';
import { ReactionSolver } from '../bodies/reaction';
import { isSameQuat, type Solid } from '../bodies/solid';
import { readPose } from './checks';
import type { ReadonlySandBody, SandBody, SandContact, SandMotion, SandReaction } from './types';
import type { World } from './world';

export function removedError(): EngineError {
  return new EngineError('BODY_REMOVED', 'This body was removed from its field. Add its mesh again with addBody.');
}

export class BodyReader implements ReadonlySandBody {
  private readonly patch: ContactPatch;
  private solver?: ReactionSolver;

  constructor(
    protected readonly world: World,
    protected readonly solid: Solid,
  ) {
    this.patch = new ContactPatch(world, solid);
  }

  get id(): number {
    return this.solid.id;
  }

  get name(): string {
    return this.solid.name;
  }

  get mesh(): IndexedMesh {
    return this.solid.shape.source;
  }

  get position(): Vec3Like {
    return this.solid.state.pose.position;
  }

  get rotation(): QuatLike {
    return this.solid.state.pose.rotation;
  }

  get blocked(): boolean {
    return this.solid.state.blocked;
  }

  get carriedVolume(): number {
    return loadOn(this.solid, this.world.grid) * this.world.unitVolume;
  }

  get carriedByLayer(): number[] {
    const { grid, materials, unitVolume } = this.world;
    return materials.map((_, layer) => loadOfLayer(this.solid, grid, layer) * unitVolume);
  }

  contact(): SandContact {
    return this.patch.measure();
  }

  reaction(motion: SandMotion, dt: number): SandReaction {
    return (this.solver ??= new ReactionSolver(this.world, this.solid, this.patch)).solve(motion, dt);
  }

  protected requirePresent(): void {
    if (!this.world.solids.includes(this.solid)) throw removedError();
  }
}

export class Body extends BodyReader implements SandBody {
  moveTo(position: Vec3Like, rotation?: QuatLike | null): void {
    this.requirePresent();
    const { state } = this.solid;
    const { position: to, rotation: turned } = readPose(position, rotation, state.target);
    const from = state.pose.position;
    state.moving = to.x !== from.x || to.y !== from.y || to.z !== from.z || !isSameQuat(turned, state.pose.rotation);
    if (!state.moving) this.solid.positionBeforeUndo = undefined;
  }

  teleport(position: Vec3Like, rotation?: QuatLike | null): void {
    this.requirePresent();
    const { solid, world } = this;
    const { state } = solid;
    readPose(position, rotation, state.target);
    solid.positionBeforeUndo = undefined;
    world.mover.extract(solid);
    copyVec3(state.target.position, state.pose.position);
    copyQuat(state.target.rotation, state.pose.rotation);
    state.moving = state.blocked = false;
    world.mover.insert(solid);
  }

  remove(): void {
    if (this.world.solids.includes(this.solid)) this.world.remove(this.solid);
  }
}
