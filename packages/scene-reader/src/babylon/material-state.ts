import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { readShaderEffects, shaderVersionOf } from './shader-effects';

/** The ways in which Standard, PBR and OpenPBR materials become glass, named here so that none of them is bundled. */
interface Glass {
  refractionTexture?: unknown;
  subSurface?: { isRefractionEnabled: boolean };
  transmissionWeight?: number;
}

/** Depth tests that keep the nearer surface: the engine's own, then LESS, LEQUAL, and their twins for reverse depth. */
const NEARER_WINS = [0, 0x0201, 0x0203];
const NEARER_WINS_REVERSED = [0, 0x0204, 0x0206];

/** What a material does whichever mesh wears it, worked out once a frame. */
export class MaterialState {
  /** Goes up when a clip plane moves. */
  clipVersion = 0;
  clipPlaneCount = 0;
  readonly clipPlanes = new Float64Array(24);
  transmits = false;
  movesVertices = false;
  discards = false;
  /** Whether it leaves its depth behind, so that what is drawn later and lies further away stays hidden. */
  keepsDepth = true;
  private shaderDiscards = false;
  private shaderVersion = -1;
  private frame = -1;

  constructor(private readonly material: Material) {}

  update(frame: number): void {
    if (this.frame === frame) return;
    this.frame = frame;
    const { material } = this;
    const scene = material.getScene();
    const { refractionTexture, subSurface, transmissionWeight } = material as Glass;
    this.transmits = Boolean(subSurface ? subSurface.isRefractionEnabled : refractionTexture || transmissionWeight);
    const depthTests = scene.getEngine().useReverseDepthBuffer ? NEARER_WINS_REVERSED : NEARER_WINS;
    this.keepsDepth = !material.disableDepthWrite && depthTests.includes(material.depthFunction);
    const shaderVersion = shaderVersionOf(material);
    if (shaderVersion !== this.shaderVersion) {
      this.shaderVersion = shaderVersion;
      ({ movesVertices: this.movesVertices, discards: this.shaderDiscards } = readShaderEffects(material));
    }
    this.discards = this.shaderDiscards || material.stencil.enabled;

    const before = this.clipPlaneCount;
    this.clipPlaneCount = 0;
    // A material's plane takes the place of the scene's plane of the same number.
    this.addClipPlane(material.clipPlane ?? scene.clipPlane);
    this.addClipPlane(material.clipPlane2 ?? scene.clipPlane2);
    this.addClipPlane(material.clipPlane3 ?? scene.clipPlane3);
    this.addClipPlane(material.clipPlane4 ?? scene.clipPlane4);
    this.addClipPlane(material.clipPlane5 ?? scene.clipPlane5);
    this.addClipPlane(material.clipPlane6 ?? scene.clipPlane6);
    if (this.clipPlaneCount !== before) this.clipVersion++;
  }

  private addClipPlane(plane: Plane | null): void {
    if (!plane) return;
    const { clipPlanes: planes } = this;
    const { x, y, z } = plane.normal;
    const offset = -plane.d; // Babylon's plane is n · p + d = 0.
    const at = 4 * this.clipPlaneCount++;
    if (planes[at] === x && planes[at + 1] === y && planes[at + 2] === z && planes[at + 3] === offset) return;
    planes[at] = x;
    planes[at + 1] = y;
    planes[at + 2] = z;
    planes[at + 3] = offset;
    this.clipVersion++;
  }
}
