import type { Material } from '@babylonjs/core/Materials/material.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';

/** Notices when the holes that a material's alpha test cuts have changed. */
export class HolesWatch {
  texture: BaseTexture | null = null;
  private imageId = -1;
  private matrixFlag = 0;
  private cutOff = 0;

  /** Whether the texture or its image has been loaded, replaced, moved or cut at another alpha since the last call. */
  update(material: Material | null): boolean {
    const texture = material?.getAlphaTestTexture() ?? null;
    const image = texture?.getInternalTexture();
    const imageId = image?.isReady ? image.uniqueId : -1;
    const matrixFlag = texture?.getTextureMatrix().updateFlag ?? 0;
    const cutOff = (material as { alphaCutOff?: number } | null)?.alphaCutOff ?? 0;
    const isSameImage = texture === this.texture && imageId === this.imageId;
    if (isSameImage && matrixFlag === this.matrixFlag && cutOff === this.cutOff) return false;
    this.texture = texture;
    this.imageId = imageId;
    this.matrixFlag = matrixFlag;
    this.cutOff = cutOff;
    return true;
  }
}
