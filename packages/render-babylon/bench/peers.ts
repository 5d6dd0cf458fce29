import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';

/** Babylon's cube maps at their cheapest, with no filter. They end at the light's range and skip what is beyond it. */
export function addCubeMaps(light: ShadowLight, once: boolean): ShadowGenerator {
  light.shadowMinZ = 0.1;
  light.shadowMaxZ = light.range;
  const generator = new ShadowGenerator(1024, light);
  generator.bias = 0.002;
  for (const mesh of light.getScene().meshes) {
    mesh.computeWorldMatrix(true);
    const { centerWorld, radiusWorld } = mesh.getBoundingInfo().boundingSphere;
    const isNear = Vector3.Distance(centerWorld, light.position) < light.range + radiusWorld + 1;
    if (isNear && mesh.getTotalVertices() > 0) generator.addShadowCaster(mesh, false);
  }
  const map = generator.getShadowMap();
  if (map && once) map.refreshRate = 0;
  return generator;
}

/** Four cascades of 2048, with the cheapest filter. The casters stand still, so their bounds are worked out once. */
export function addCascades(sun: ShadowLight): ShadowGenerator {
  const generator = new CascadedShadowGenerator(2048, sun as DirectionalLight);
  Object.assign(generator, { lambda: 0.9, bias: 0.002, cascadeBlendPercentage: 0, shadowMaxZ: 130 });
  generator.filteringQuality = ShadowGenerator.QUALITY_LOW;
  for (const mesh of sun.getScene().meshes) {
    mesh.computeWorldMatrix(true);
    // With the pines alone in the list, no shadow reaches the ground.
    if (mesh.getTotalVertices() > 0) generator.addShadowCaster(mesh, false);
  }
  generator.freezeShadowCastersBoundingInfo = true;
  return generator;
}
