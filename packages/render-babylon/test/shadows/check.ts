import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { enableShadows, type BuiltInShadowMethod } from '@engine/render-babylon';
import { CASES, Yard } from './cases';
import { score, traceLights, type OracleScene, type Score } from './oracle';
import { capture, photograph } from './page-tools';

/** Babylon's own pictures with up to three lights on and off, and the oracle's, against which any other is scored. */
export async function createJudge(
  scene: Scene,
  lights: ShadowLight[],
  oracle: Partial<OracleScene> = {},
): Promise<{ on: Uint8ClampedArray; judge(drawn: Uint8ClampedArray): Score }> {
  const on = await photograph(scene);
  const intensities = lights.map((light) => light.intensity);
  for (const light of lights) light.intensity = 0;
  const off = capture(scene);
  lights.forEach((light, index) => (light.intensity = intensities[index]));
  const visible = scene.meshes.filter((mesh) => mesh.isVisible && mesh.isEnabled());
  const traced = await traceLights(scene, lights, { seen: visible, casters: visible, ...oracle });
  const width = scene.getEngine().getRenderWidth(true);
  return {
    on,
    judge: (drawn) =>
      score(
        traced.map((picture, channel) => ({ traced: picture, channel, drawn, on, off })),
        width,
      ),
  };
}

export function countDifferences(a: Uint8ClampedArray, b: Uint8ClampedArray, tolerance = 0): number {
  return a.reduce((count, value, i) => count + Number(Math.abs(value - b[i]) > tolerance), 0);
}

export interface CaseResult extends Score {
  /** Bytes that differ between the pictures before the shadows were enabled and after they were disposed. */
  changedAfterDispose: number;
  volumeLights: number;
}

/** Scores one case with each method in turn. */
export async function checkCase(
  engine: AbstractEngine,
  name: string,
  methods: BuiltInShadowMethod[] = ['auto'],
): Promise<CaseResult[]> {
  const yard = new Yard(engine, name === 'right-handed', name === 'floating origin');
  try {
    CASES[name](yard);
    yard.change?.(true);
    const { on, judge } = await createJudge(yard.scene, yard.lights, yard.oracle);
    const results = [];
    for (const method of methods) {
      await yard.beforeShadows?.();
      const shadows = enableShadows(yard.scene, { method, ...yard.options });
      yard.prepare?.(shadows);
      yard.change?.(false);
      let drawn = await photograph(yard.scene);
      yard.change?.(true);
      if (yard.change) drawn = await photograph(yard.scene);
      const { volumeLights } = shadows.stats;
      shadows.dispose();
      yard.afterShadows?.();
      const changedAfterDispose = countDifferences(on, await photograph(yard.scene));
      results.push({ ...judge(drawn), volumeLights, changedAfterDispose });
    }
    return results;
  } finally {
    yard.scene.dispose();
    engine.useReverseDepthBuffer = false;
  }
}
