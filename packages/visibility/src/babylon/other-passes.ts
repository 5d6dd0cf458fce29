// Some passes draw the camera's list of meshes again in a way that its walls do not hide.
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { EffectLayer } from '@babylonjs/core/Layers/effectLayer.js';
import type { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** A texture with no list of its own, which draws the camera's meshes from somewhere else. */
export function findOtherViewpoint(scene: Scene, camera: Camera): RenderTargetTexture | null {
  for (let i = 0; i < scene.textures.length; i++) {
    const texture = scene.textures[i] as MirrorTexture;
    if (!texture.isRenderTarget || texture.renderList !== null) continue;
    if (texture.isCube || texture.mirrorPlane || 'refractionPlane' in texture) return texture;
    if (texture.activeCamera && texture.activeCamera !== camera && !scene.activeCameras?.includes(texture.activeCamera))
      return texture;
  }
  return null;
}

/**
 * Lists the effect layers that leave some mesh out, as a highlight does. What is in such a layer shows through the
 * walls that are not. Gives how many there are.
 */
export function listPartialLayers(scene: Scene, out: EffectLayer[]): number {
  const { meshes, effectLayers } = scene;
  let count = 0;
  for (let i = 0; effectLayers && i < effectLayers.length; i++) {
    const layer = effectLayers[i];
    let isPartial = false;
    for (let m = 0; layer.isEnabled && !isPartial && m < meshes.length; m++) isPartial = !layer.hasMesh(meshes[m]);
    if (isPartial) out[count++] = layer;
  }
  return count;
}
