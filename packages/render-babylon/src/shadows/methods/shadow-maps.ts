import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { checkCount } from '@engine/math/check';
import type { ShadowMethod } from './shadow-method';

/** Options of {@link shadowMaps}. */
export interface ShadowMapOptions {
  /** Texels along a side of the map. @defaultValue 1024 */
  size?: number;
  /** Adjusts each generator after it is made, such as its bias or filter. */
  configure?: (generator: ShadowGenerator) => void;
}

/**
 * Babylon's own `ShadowGenerator`, as a method for a light. Use it for a light that only Babylon can shade, such as one
 * with a projection texture, or for a material that cannot show the default shadows.
 * @example shadows.setMethod(sun, shadowMaps({ size: 2048 }));
 */
export function shadowMaps(options: ShadowMapOptions = {}): ShadowMethod {
  const { size = 1024, configure } = options;
  checkCount('size', size, 1, 32768);
  return (light, casters) => {
    const generator = new ShadowGenerator(size, light);
    generator.usePercentageCloserFiltering = true;
    generator.bias = 0.002;
    generator.normalBias = 0.02;
    const map = generator.getShadowMap();
    if (map) map.renderList = casters;
    configure?.(generator);
    return generator;
  };
}
