import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { Mask } from '../gpu/mask';
import { setVector } from '../gpu/painter';
import { BLENDED, classify, NOT_SOLID } from '../scene/materials';
import type { MeshRecords } from '../scene/mesh-records';
import type { Survey } from '../scene/survey';
import type { View } from '../view';
import { EXACT_FIT, NEAREST_FIT, UNSHADOWED } from './light-loop';
import type { LightTable } from './light-table';
import type { LightSupplier } from './plugin';

/** Gives each draw of an adopted mesh its lights and its mask. */
export class MaterialFeed implements LightSupplier {
  readonly features = { soft: false, spots: false, specular: true };
  /** The view being drawn. It is absent in other passes, such as a reflection probe's. */
  view: View | undefined;
  /** Whether the view's masks are being made, are ready to read, or could not be made. */
  masks: 'drawing' | 'ready' | 'missing' = 'missing';
  /** Whether the view's target has one sample for each texel of the masks. */
  matchesMask = false;
  private blank: Mask | undefined;
  private readonly bits = new Int32Array(2);
  private readonly draw = new Float32Array(4);

  constructor(
    private readonly scene: Scene,
    private readonly records: MeshRecords,
    private readonly survey: Survey,
    private readonly getUnshadowedLights: () => LightTable,
  ) {}

  supplies(mesh: AbstractMesh): boolean {
    return this.records.get(mesh).adopted;
  }

  bind(effect: Effect, subMesh: SubMesh, material: Material): void {
    const { view, draw, bits } = this;
    const mesh = subMesh.getRenderingMesh();
    const record = this.records.get(mesh);
    const table = view?.table ?? this.getUnshadowedLights();
    let mask: Mask | undefined;
    let reading = UNSHADOWED;
    if (view && this.masks === 'drawing') reading = -1 - record.receivesAs;
    else if (view && this.masks === 'ready' && record.receivesAt === this.survey.time) {
      const kind = classify(material, mesh);
      const pass = kind === BLENDED ? view.blended : view.opaque;
      mask = pass.plan.passCount > 0 ? pass.mask : undefined;
      if (mask) reading = kind === BLENDED || kind === NOT_SOLID || mesh.renderingGroupId > 0 ? EXACT_FIT : NEAREST_FIT;
    }
    // The mask already leaves out the lights that are too far away.
    table.lights.findLights(mesh, reading !== NEAREST_FIT, bits);
    draw[0] = reading < 0 ? 0 : bits[0];
    draw[1] = reading < 0 ? 0 : bits[1];
    draw[2] = reading;
    draw[3] = reading === EXACT_FIT || (reading === NEAREST_FIT && !this.matchesMask) ? 1 : 0;
    mask ??= this.prepare();
    table.bind(effect);
    setVector(effect, 'shadowDraw', draw);
    effect.setTexture('shadowMask', mask.colour);
    effect.setTexture('shadowDepth', mask.depth);
  }

  /** Makes the textures that are bound when there is no mask to read. */
  prepare(): Mask {
    return (this.blank ??= new Mask(this.scene.getEngine(), 1, 1));
  }

  release(): void {
    this.blank?.dispose();
    this.blank = undefined;
  }
}
