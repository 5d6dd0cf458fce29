import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createHit, raycast, type Bsp } from '@engine/bsp';
import { createVec3, setVec3, type BoxLike } from '@engine/math';
import type { Patch } from './patch';

const SIZE = 256;
const MARGIN = 3;
const DOWN = createVec3(0, -1, 0);

/**
 * Darkens whatever lies lower than its surroundings, such as the foot of a hedge. It works from a blurred height map,
 * so it suits only an arena with no roof; without `bounds` it darkens nothing.
 */
export function contactShade(scene: Scene, bsp: Bsp, bounds: BoxLike | null): Patch {
  const { min, max } = bounds ?? { min: createVec3(), max: createVec3() };
  const corner = createVec3(min.x - MARGIN, min.y, min.z - MARGIN);
  const size = createVec3(max.x + MARGIN - corner.x, max.y - min.y, max.z + MARGIN - corner.z);
  const heights = new Uint8Array(SIZE * SIZE);
  const [from, hit] = [createVec3(), createHit()];
  for (let i = 0; bounds && i < heights.length; i++) {
    const [u, v] = [((i % SIZE) + 0.5) / SIZE, (Math.floor(i / SIZE) + 0.5) / SIZE];
    setVec3(corner.x + u * size.x, max.y + 0.01, corner.z + v * size.z, from);
    if (raycast(bsp, from, DOWN, size.y, hit)) heights[i] = 255 * (1 - hit.distance / size.y);
  }
  const blurred = [1, SIZE, 1, SIZE].reduce(blur, heights);
  return {
    name: 'ContactShade',
    textures: { shadeHeights: new RawTexture(blurred, SIZE, SIZE, Constants.TEXTUREFORMAT_R, scene, false, false, 2) },
    vectors: { shadeCorner: corner, shadeSize: size },
    fragment: {
      CUSTOM_FRAGMENT_DEFINITIONS: 'uniform sampler2D shadeHeights;',
      CUSTOM_FRAGMENT_BEFORE_LIGHTS: `
        float surroundings = textureLod(shadeHeights, (vPositionW.xz - shadeCorner.xz) / shadeSize.xz, 0.0).r * shadeSize.y;
        float buried = max(0.0, surroundings - max(0.0, vPositionW.y - shadeCorner.y) * 0.8);
        baseAmbientColor *= 1.0 - 0.5 * min(1.0, buried * 0.7) * step(0.01, surroundings);`,
    },
  };
}

function blur(values: Uint8Array<ArrayBuffer>, stride: number): Uint8Array<ArrayBuffer> {
  return values.map((_, i) => {
    let sum = 0;
    for (let k = -2; k <= 2; k++) sum += values[i + k * stride] ?? 0;
    return sum / 5;
  });
}
