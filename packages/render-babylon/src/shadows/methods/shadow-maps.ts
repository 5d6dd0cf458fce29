import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { checkCount } from '../../check-option';
import type { ShadowMethod } from './shadow-method';

/** Options of {@link shadowMaps}. */
export interface ShadowMapOptions {
  /** Texels along a side of the map. @defaultValue 1024 */
  size?: number;
  /** Adjusts each generator after it is made, such as its bias or filter. */
  configure?: (generator: ShadowGenerator) => void;
}

/**
 * Babylon's shadow maps, as a method for a light. Unlike volumes, they follow the holes in alpha-tested leaves.
 * @example shadows.setMethod(sun, shadowMaps({ size: 2048 }));
 */
export function shadowMaps({ size = 1024, configure }: ShadowMapOptions = {}): ShadowMethod {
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
