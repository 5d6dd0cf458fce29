import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { copyVec3 } from '@engine/math';
import type { View } from '../../net';
import { ZONE } from '../../sim';
import type { Palette } from '../palette';
import { isRingAboutToMove, teamScoringIn } from '../play/zone';

const WHITE = Color3.White();

/** The ring of the Zone game: a wall of light in the colour of whoever scores, and a beam that shows over the hedges. */
export class ZoneRing {
  private readonly material: StandardMaterial;
  private readonly wall: Mesh;
  private readonly beam: Mesh;
  private readonly next: Mesh;

  constructor(
    scene: Scene,
    private readonly palette: Palette,
  ) {
    const material = (this.material = new StandardMaterial('zone', scene));
    material.disableLighting = true;
    material.backFaceCulling = false;
    this.wall = createGlow('zone', ZONE.radius, 1.2, material);
    this.beam = createGlow('zone beam', 0.16, 30, material);
    this.next = createGlow('next zone', ZONE.radius, 0.25, material);
  }

  update(view: View): void {
    const { wall, beam, next } = this;
    wall.isVisible = beam.isVisible = view.mode === 'zone' && view.phase !== 'over';
    next.isVisible = wall.isVisible && isRingAboutToMove(view);
    if (!wall.isVisible) return;
    copyVec3(view.zone.position, wall.position);
    copyVec3(view.zone.position, beam.position).y += ZONE.halfHeight * 2;
    copyVec3(view.zone.next, next.position);
    this.material.emissiveColor.copyFrom(this.palette.colors[teamScoringIn(view)] ?? WHITE);
  }
}

/** An open tube that stands on its origin, and fades toward its top. */
function createGlow(name: string, radius: number, height: number, material: StandardMaterial): Mesh {
  const shape = { diameter: 2 * radius, height, tessellation: 48, cap: Mesh.NO_CAP };
  const mesh = CreateCylinder(name, shape, material.getScene());
  mesh.position.y = height / 2;
  mesh.bakeCurrentTransformIntoVertices();
  const heights = Array.from(mesh.getVerticesData('position') ?? []).filter((_, i) => i % 3 === 1);
  mesh.setVerticesData(
    'color',
    heights.flatMap((y) => [1, 1, 1, 0.8 * (1 - y / height)]),
  );
  mesh.hasVertexAlpha = true;
  mesh.material = material;
  mesh.isVisible = false;
  return mesh;
}
