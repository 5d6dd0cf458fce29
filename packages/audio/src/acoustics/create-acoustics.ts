import type { AcousticMesh, Acoustics, AcousticsOptions } from './acoustics';
import { LevelAcoustics } from './level-acoustics';
import { LevelBaker } from './level-baker';

/**
 * Works out, off the main thread, how sound travels through a level. Any triangles will do, and there are no rooms or
 * portals to mark. The meshes are copied before this returns.
 * @example audio.acoustics = await createAcoustics({ positions, indices });
 * @example await createAcoustics([{ ...walls, acousticMaterial: 'stone' }, { ...windows, acousticMaterial: 'glass' }]);
 */
export async function createAcoustics(
  level: AcousticMesh | readonly AcousticMesh[],
  options: AcousticsOptions = {},
): Promise<Acoustics> {
  const baker = new LevelBaker(options);
  return new LevelAcoustics(baker, await baker.bake(level, options));
}
