import type { AcousticsOptions } from '../acoustics/acoustics';
import type { MaterialChoice } from '../acoustics/materials';

/** Options of `createAcoustics` for a renderer's meshes. */
export interface SceneAcousticsOptions<Node, Mesh, Material> extends Omit<AcousticsOptions, 'material'> {
  /**
   * What the meshes are made of. A function is asked about each mesh and each of its materials. It may return null to
   * leave that part out, or nothing to get the default.
   * @defaultValue glass where it is see-through, nothing for leaves, fences and characters, and otherwise 'default'
   */
  material?: MaterialChoice | ((mesh: Mesh, material: Material | null) => MaterialChoice | null | undefined);
  /**
   * Doors, and other things that you know will move. Those that you do not list are noticed when they first move, but
   * sound comes round the corners of a doorway that they uncover only once the level has been prepared again.
   */
  moving?: Node | readonly Node[];
}
