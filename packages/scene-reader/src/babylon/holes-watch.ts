import type { Material } from '@babylonjs/core/Materials/material.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';

const updateCounts = new WeakMap<BaseTexture, number>();

/** How often a raw texture has been given new texels since the first call. Babylon keeps no trace, so the call is watched. */
export function countUpdates(texture: BaseTexture): number {
  const raw = texture as RawTexture;
  if (!raw.updateMipLevel) return 0;
  if (!updateCounts.has(raw)) watchUpdates(raw);
  return updateCounts.get(raw) ?? 0;
}

function watchUpdates(texture: RawTexture): void {
  const update = texture.updateMipLevel;
  updateCounts.set(texture, 0);
  texture.updateMipLevel = (data, level) => {
    updateCounts.set(texture, countUpdates(texture) + 1);
    update.call(texture, data, level);
  };
}

/** Notices when the holes that a material's alpha test cuts have changed. */
export class HolesWatch {
  texture: BaseTexture | null = null;
  private imageId = -1;
  private updates = 0;
  private matrixFlag = 0;
  private cutOff = 0;

  /** Whether the texture or its image has been loaded, replaced, rewritten, moved or cut at another alpha since the last call. */
  update(material: Material | null): boolean {
    const texture = material?.getAlphaTestTexture() ?? null;
    const image = texture?.getInternalTexture();
    const imageId = image?.isReady ? image.uniqueId : -1;
    const updates = texture ? countUpdates(texture) : 0;
    const matrixFlag = texture?.getTextureMatrix().updateFlag ?? 0;
    const cutOff = (material as { alphaCutOff?: number } | null)?.alphaCutOff ?? 0;
    const isSameImage = texture === this.texture && imageId === this.imageId && updates === this.updates;
    if (isSameImage && matrixFlag === this.matrixFlag && cutOff === this.cutOff) return false;
    this.texture = texture;
    this.imageId = imageId;
    this.updates = updates;
    this.matrixFlag = matrixFlag;
    this.cutOff = cutOff;
    return true;
  }
}
