import type { Light } from '@babylonjs/core/Lights/light.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { warnOnce } from '@engine/scene-reader';
import type { FrameList } from '../frame-list';
import type { BuiltInShadowMethod } from '../options';
import type { LitMaterial } from '../scene/materials';
import type { MeshRecord } from '../scene/mesh-records';
import type { ShadowMethod, ShadowMethodHandle } from './shadow-method';

/** Babylon spends a uniform buffer on each light that it shades, and devices promise 12 in all. */
const MOST_LIGHTS = { webgl: 9, webgpu: 7 };

interface Entry {
  light: ShadowLight;
  /** Babylon hooks the methods of a render list, so no two lights share one. */
  casters: AbstractMesh[];
  handle: ShadowMethodHandle;
}

/** The method of each light. For those that Babylon shades, it also sets what Babylon needs to show their shadows. */
export class MethodTable {
  private readonly entries: Entry[] = [];
  private readonly builtIn = new WeakMap<Light, BuiltInShadowMethod>();
  /** What was changed for Babylon's sake, as the application had it. */
  private readonly receivers = new Map<AbstractMesh, boolean>();
  private readonly limits = new Map<LitMaterial, number>();

  constructor(private readonly byDefault: BuiltInShadowMethod) {}

  /** Whether Babylon shades the light. */
  has(light: Light): boolean {
    for (let i = 0; i < this.entries.length; i++) if (this.entries[i].light === light) return true;
    return false;
  }

  builtInOf(light: Light): BuiltInShadowMethod {
    return this.builtIn.get(light) ?? this.byDefault;
  }

  set(light: ShadowLight, method: ShadowMethod | BuiltInShadowMethod): void {
    const at = this.entries.findIndex((entry) => entry.light === light);
    if (at >= 0) this.entries.splice(at, 1)[0].handle.dispose();
    const casters: AbstractMesh[] = [];
    if (typeof method === 'string') this.builtIn.set(light, method);
    else this.entries.push({ light, casters, handle: method(light, casters) });
    if (this.entries.length === 0) this.restore();
  }

  update(shown: FrameList<MeshRecord>): void {
    for (let i = this.entries.length - 1; i >= 0; i--) {
      const { light, casters } = this.entries[i];
      if (light.isDisposed()) this.set(light, 'auto');
      else listCastingMeshes(shown, casters);
    }
    for (let i = 0; i < shown.length && this.entries.length > 0; i++) this.prepareReceiver(shown.items[i]);
  }

  dispose(): void {
    for (const { handle } of this.entries.splice(0)) handle.dispose();
    this.restore();
  }

  private prepareReceiver({ drawn, shared, receives }: MeshRecord): void {
    const { mesh } = shared;
    if (drawn?.isShown && mesh.receiveShadows !== receives) {
      if (!this.receivers.has(mesh)) mesh.onDisposeObservable.addOnce(() => this.receivers.delete(mesh));
      this.receivers.set(mesh, this.receivers.get(mesh) ?? mesh.receiveShadows);
      mesh.receiveShadows = receives;
    }
    const most = mesh.getEngine().isWebGPU ? MOST_LIGHTS.webgpu : MOST_LIGHTS.webgl;
    const count = mesh.lightSources.length;
    const parts = drawn?.source?.parts ?? [];
    for (let i = 0; i < parts.length; i++) {
      const material: LitMaterial | null = parts[i].material;
      const limit = material?.maxSimultaneousLights ?? count;
      if (!material || limit >= count) continue;
      if (count > most) {
        const cause = `Babylon can shade ${most} lights on a mesh here, and "${mesh.name}" has ${count}.`;
        warnOnce(mesh.getScene(), 'shadows: methods', `${cause} Leave the rest to the default method.`);
      }
      if (limit >= most) continue;
      if (!this.limits.has(material)) material.onDisposeObservable.addOnce(() => this.limits.delete(material));
      this.limits.set(material, this.limits.get(material) ?? limit);
      material.maxSimultaneousLights = Math.min(count, most);
    }
  }

  private restore(): void {
    for (const [mesh, receives] of this.receivers) mesh.receiveShadows = receives;
    for (const [material, limit] of this.limits) material.maxSimultaneousLights = limit;
    this.receivers.clear();
    this.limits.clear();
  }
}

/** Babylon recompiles when a list fills or empties, which it notices only through push and splice. */
function listCastingMeshes(shown: FrameList<MeshRecord>, meshes: AbstractMesh[]): void {
  let count = 0;
  for (let i = 0; i < shown.length; i++) {
    const { mesh, casters } = shown.items[i];
    if (casters.length === 0) continue;
    if (count < meshes.length) meshes[count] = mesh;
    else meshes.push(mesh);
    count++;
  }
  if (meshes.length > count) meshes.splice(count);
}
