// Decides which of a mesh's triangles block sound, and as what. Only how they are drawn is known, so this guesses.
import { findEdges, weldMesh } from '@engine/math';
import type { MeshPart, MeshSource, PlacedMesh } from '@engine/scene-reader/common';
import type { AcousticMesh } from '../acoustics/acoustics';
import type { MaterialChoice } from '../acoustics/materials';
import type { SceneAdapter } from './scene-adapter';

/** A skeleton with this many bones is a creature's, and one with fewer a door's or a gate's. */
const CHARACTER_BONES = 8;
/** Leaves and fences are loose cards, with more than this share of their edges on a rim. A solid has none there. */
const CARD_RIM_SHARE = 0.25;

const cards = /* @__PURE__ */ new WeakMap<Uint32Array, boolean>();

/** Exporters often mark a whole atlas as having holes, walls included, so the texture alone does not say. */
function isCards(positions: Float32Array, indices: Uint32Array): boolean {
  let answer = cards.get(indices);
  if (answer !== undefined) return answer;
  const welded = weldMesh({ positions, indices });
  const { count, firstSide, sides } = findEdges(welded);
  const cornerFacing = (side: number): number => welded.indices[side - (side % 3) + ((side + 2) % 3)];
  let rims = 0;
  for (let edge = 0; edge < count; edge++) {
    const first = firstSide[edge];
    const sharing = firstSide[edge + 1] - first;
    // A card that is modelled from both sides meets only its own back along its rim.
    if (sharing === 1 || (sharing === 2 && cornerFacing(sides[first]) === cornerFacing(sides[first + 1]))) rims++;
  }
  cards.set(indices, (answer = rims > CARD_RIM_SHARE * count));
  return answer;
}

/** Gives null for what lets sound pass, and undefined for a plain wall. */
function guessMaterial(source: MeshSource, part: MeshPart): MaterialChoice | null | undefined {
  if (part.sides === 0 || part.isWireframe) return null;
  if ((source.pose?.bones?.matrices.length ?? 0) >= 16 * CHARACTER_BONES) return null;
  if (part.transmits) return 'glass';
  // A wall that is faded for the camera's sake has an alpha of its own too, and passes for glass.
  if (part.isBlended && part.alpha < 1) return 'glass';
  return (part.isAlphaTested || part.isBlended) && isCards(source.positions, part.triangles) ? null : undefined;
}

/** The parts of a mesh that block sound, in its own space. They share the reader's arrays, which change with the mesh. */
export function readShape<Mesh extends object>(adapter: SceneAdapter<Mesh>, drawn: PlacedMesh<Mesh>): AcousticMesh[] {
  const { mesh, source } = drawn;
  if (!source) return [];
  const batch = adapter.readBatch?.(mesh);
  const shape = source.parts.flatMap((part): AcousticMesh[] => {
    if (part.triangles.length === 0) return [];
    let material = adapter.chooseMaterial(mesh, part);
    if (material === undefined) material = adapter.isScenery(mesh) ? null : guessMaterial(source, part);
    if (material === null) return [];
    return [{ ...(batch ?? { positions: source.positions, indices: part.triangles }), acousticMaterial: material }];
  });
  if (!batch && (shape.length > 0 || source.isOnGpuOnly)) adapter.warnOfDifferences(drawn);
  return batch ? shape.slice(0, 1) : shape;
}
