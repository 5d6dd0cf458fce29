import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { HolesWatch } from './holes-watch';
import type { MaterialState } from './material-state';

/** Tells the snapshots of a material's meshes when it has changed, so that each has only one number to compare. */
export class MaterialSnapshot {
  /** Goes up with any change to the material, or to its scene, that reading a mesh depends on. */
  version = 0;
  private frame = -1;
  private flags = -1;
  private alpha = 1;
  private clipVersion = -1;
  private readonly holes = new HolesWatch();
  /** What it says of blending and the alpha test in this frame, for meshes without vertex alpha and with it. */
  private plainMode = -1;
  private vertexAlphaMode = -1;
  private mayAskOnce = true;

  constructor(
    readonly material: Material,
    private readonly state: MaterialState,
  ) {}

  update(frame: number): void {
    if (this.frame !== frame) this.compare(frame);
  }

  /** Two bits: whether it blends a mesh of full visibility, and whether it tests its alpha. */
  alphaModeOf(mesh: Mesh): number {
    if (!this.mayAskOnce) return this.ask(mesh);
    if (mesh.hasVertexAlpha)
      return this.vertexAlphaMode < 0 ? (this.vertexAlphaMode = this.ask(mesh)) : this.vertexAlphaMode;
    return this.plainMode < 0 ? (this.plainMode = this.ask(mesh)) : this.plainMode;
  }

  private ask(mesh: Mesh): number {
    const { material } = this;
    return +material.needAlphaBlendingForMesh(mesh) | (+material.needAlphaTestingForMesh(mesh) << 1);
  }

  private compare(frame: number): void {
    const { material, state } = this;
    this.frame = frame;
    this.plainMode = this.vertexAlphaMode = -1;
    // An application's own rule may tell meshes apart.
    this.mayAskOnce =
      !Object.hasOwn(material, 'needAlphaBlendingForMesh') && !Object.hasOwn(material, 'needAlphaTestingForMesh');
    state.update(frame);
    const flags = this.readFlags();
    const hasSameHoles = !this.holes.update(material);
    if (hasSameHoles && flags === this.flags && material.alpha === this.alpha && state.clipVersion === this.clipVersion)
      return;
    this.flags = flags;
    this.alpha = material.alpha;
    this.clipVersion = state.clipVersion;
    this.version++;
  }

  private readFlags(): number {
    const { material, state } = this;
    const scene = material.getScene();
    let flags = (material.fillMode << 2) | (material.sideOrientation ?? 2);
    flags = (flags << 2) | (+material.backFaceCulling << 1) | +material.cullBackFaces;
    flags = (flags << 3) | (+material.disableColorWrite << 2) | (+state.transmits << 1) | +state.keepsDepth;
    flags = (flags << 2) | (+state.movesVertices << 1) | +state.discards;
    flags = (flags << 2) | (+(scene.forceWireframe || scene.forcePointsCloud) << 1) | +scene.useRightHandedSystem;
    return (flags << 1) | +scene.skeletonsEnabled;
  }
}
