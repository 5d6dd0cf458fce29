import type { Light } from '@babylonjs/core/Lights/light.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { FrameList } from '../scene/frame-list';
import type { ShadowMethod, ShadowMethodHandle } from './shadow-method';

interface Entry {
  light: ShadowLight;
  /** Babylon hooks the methods of a render list, so no two lights share one. */
  casters: AbstractMesh[];
  handle: ShadowMethodHandle;
}

/** The lights that use a method other than volumes. */
export class MethodTable {
  private readonly entries: Entry[] = [];

  has(light: Light): boolean {
    for (let i = 0; i < this.entries.length; i++) if (this.entries[i].light === light) return true;
    return false;
  }

  set(light: ShadowLight, method: ShadowMethod | undefined): void {
    const at = this.entries.findIndex((entry) => entry.light === light);
    if (at >= 0) this.entries.splice(at, 1)[0].handle.dispose();
    const casters: AbstractMesh[] = [];
    if (method) this.entries.push({ light, casters, handle: method(light, casters) });
  }

  update(meshes: FrameList<AbstractMesh>): void {
    for (let i = this.entries.length - 1; i >= 0; i--) {
      const { light, casters } = this.entries[i];
      if (light.isDisposed()) this.set(light, undefined);
      // Babylon recompiles when a list fills or empties, which it notices only through push and splice.
      if (casters.length > meshes.length) casters.splice(meshes.length);
      for (let k = 0; k < meshes.length; k++) {
        if (k < casters.length) casters[k] = meshes.items[k];
        else casters.push(meshes.items[k]);
      }
    }
  }

  dispose(): void {
    for (const { handle } of this.entries.splice(0)) handle.dispose();
  }
}
