import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { DrawnPart } from '@engine/scene-reader';
import { shaderFamilyOf } from '@engine/scene-reader/internals/rendering-shaders';
import { BLEND_OVER } from '../../babylon-constants';

/** What Babylon's lit materials have in common, named here so that none of their classes is bundled for its sake. */
export interface LitMaterial extends Material {
  disableLighting?: boolean;
  unlit?: boolean;
  emissiveColor?: Color3;
  emissiveTexture?: unknown;
  opacityTexture?: unknown;
  alphaCutOff?: number;
  maxSimultaneousLights?: number;
}

export function isUnlit(material: LitMaterial): boolean {
  return material.disableLighting === true || material.unlit === true;
}

/** Whether it looks like a lamp or a sky. */
export function glows(material: LitMaterial): boolean {
  const colour = material.emissiveTexture ? undefined : material.emissiveColor;
  if (isUnlit(material) || (colour !== undefined && (colour.r >= 0.5 || colour.g >= 0.5 || colour.b >= 0.5)))
    return true;
  const name = material.getClassName();
  return name === 'BackgroundMaterial' || name === 'SkyMaterial';
}

/** Whether a part is solid stuff, which may be fading, rather than glass, smoke, a decal or a beam of light. */
export function blocksLight(part: DrawnPart, mesh: AbstractMesh): boolean {
  const material: LitMaterial | null = part.material;
  if (part.transmits) return false;
  if (!part.isBlended || part.isAlphaTested) return true;
  if (!material || mesh.hasVertexAlpha) return false;
  if (!material.needAlphaBlending()) return true;
  const hasAlphaTexture = Boolean(material.opacityTexture || material.getAlphaTestTexture()?.hasAlpha);
  return material.alpha === 1 && material.alphaMode === BLEND_OVER && !hasAlphaTexture && !!shaderFamilyOf(material);
}

/** Whether only the part's own shader knows where its surface is. */
export function needsOwnShader(part: DrawnPart): boolean {
  return part.isAlphaTested || part.mayMoveVertices || part.mayDiscard || part.clipPlaneCount > 0;
}
