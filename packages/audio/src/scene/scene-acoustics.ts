import type { AcousticMesh, Acoustics, AcousticsOptions } from '../acoustics/acoustics';
import { LevelAcoustics } from '../acoustics/level-acoustics';
import { LevelBaker } from '../acoustics/level-baker';
import type { SceneAdapter } from './scene-adapter';
import { SceneFollower } from './scene-follower';

class SceneAcoustics extends LevelAcoustics {
  onSetLevel: (() => void) | undefined;

  override setLevel(meshes: AcousticMesh | readonly AcousticMesh[]): Promise<void> {
    this.onSetLevel?.();
    return super.setLevel(meshes);
  }
}

/** Bakes a renderer's meshes, and follows them from then on. */
export async function followScene<Mesh extends object>(
  adapter: SceneAdapter<Mesh>,
  options: AcousticsOptions,
): Promise<Acoustics> {
  const baker = new LevelBaker(options);
  const follower = new SceneFollower(adapter, baker.settings.distanceFactor);
  const snapshot = follower.takeSnapshot();
  const acoustics = new SceneAcoustics(baker, await baker.bake(snapshot.meshes, options));
  follower.adopt(acoustics, snapshot);
  acoustics.model.beforeQuery = () => follower.update();
  acoustics.onSetLevel = () => {
    follower.stop();
    acoustics.model.beforeQuery = undefined;
  };
  return acoustics;
}
