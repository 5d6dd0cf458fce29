import type { Light } from '@babylonjs/core/Lights/light.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { MeshSnapshot, type SceneReader } from '@engine/scene-reader';
import type { ShadowSettings } from '../options';
import type { Caster } from './caster';
import type { MeshRecord } from './mesh-records';

/** What a shown mesh adds to a survey. */
export const RECEIVES = 1;
export const IGNORES_RANGE = 2;

/**
 * All that a survey needs of a mesh in a frame in which it has at most moved. It is one object, since in a large scene
 * each further one that is visited costs more than all the comparing.
 */
export class FollowedMesh extends MeshSnapshot {
  /** Whether it has no geometry, as the root of a glTF model has none. */
  isEmpty = false;
  caster: Caster | undefined = undefined;
  /** Whether that caster is out of the cached maps, and so has to be listed in every frame. */
  isMoving = false;
  /** `RECEIVES` and `IGNORES_RANGE`. */
  needs = 0;
  figure = 0;
  /** The walk in which it last took a new place in the scene's list. */
  foundAt = -1;
  private casting: boolean | undefined = undefined;
  private choice: boolean | undefined = undefined;
  private receives = false;
  private lights = 0;

  constructor(
    readonly record: MeshRecord,
    reader: SceneReader,
  ) {
    super(record.mesh, reader);
  }

  /** Notes what the application and the lights say of the mesh. */
  takeChoices(): void {
    const { record } = this;
    this.caster = record.casters.length > 0 ? record.casters.items[0] : undefined;
    this.casting = record.casting ?? record.shared.casting;
    this.choice = record.listedChoice;
    this.receives = record.receives;
    this.lights = hashLights(this.master.lightSources);
  }

  hasSameChoices(settings: ShadowSettings): boolean {
    const { mesh, master } = this;
    if (chooseCasting(mesh, this.casting, settings) !== this.choice) return false;
    return chooseReceiving(master, settings) === this.receives && hashLights(master.lightSources) === this.lights;
  }
}

/** What the application says of a mesh, given what `setCasting` said. Undefined leaves it to the materials. */
export function chooseCasting(
  mesh: AbstractMesh,
  casting: boolean | undefined,
  settings: ShadowSettings,
): boolean | undefined {
  if (casting !== undefined) return casting;
  if (mesh.infiniteDistance) return false;
  return settings.casts?.(mesh) ?? (mesh.metadata?.castsShadows === false ? false : undefined);
}

export function chooseReceiving(source: AbstractMesh, { receives }: ShadowSettings): boolean {
  return receives ? receives(source) : source.receiveShadows;
}

function hashLights(lights: Light[]): number {
  let hash = lights.length;
  for (let i = 0; i < lights.length; i++) hash = Math.imul(hash ^ lights[i].uniqueId, 0x2c1b3c6d) >> 2;
  return hash;
}
