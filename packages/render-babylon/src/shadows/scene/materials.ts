import type { IClipPlanesHolder } from '@babylonjs/core/Misc/interfaces/iClipPlanesHolder.js';
import type { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { CLOCKWISE, TRIANGLE_LIST } from '../../babylon-constants';

/** What Standard and PBR materials have in common, named here so that neither class is bundled for its sake. */
export interface LitMaterial extends Material {
  disableLighting?: boolean;
  unlit?: boolean;
  emissiveColor?: Color3;
  emissiveTexture?: unknown;
  _usePhysicalLightFalloff?: boolean;
}

export const OPAQUE = 0;
export const CUT_OUT = 1;
export const BLENDED = 2;
/** Lines, points and wireframes, which hide nothing. */
export const NOT_SOLID = 3;

export function classify(material: Material, mesh: AbstractMesh): number {
  if (material.fillMode !== TRIANGLE_LIST) return NOT_SOLID;
  if (material.needAlphaBlendingForMesh(mesh)) return BLENDED;
  return material.needAlphaTestingForMesh(mesh) ? CUT_OUT : OPAQUE;
}

/** Standard and PBR materials, and all that derive from them, are the ones with a detail map. */
export function takesLightLoop(material: Material): boolean {
  return 'detailMap' in material;
}

export function isUnlit(material: LitMaterial): boolean {
  return material.disableLighting === true || material.unlit === true;
}

export function isClipped(material: Material): boolean {
  return hasClipPlane(material) || hasClipPlane(material.getScene());
}

function hasClipPlane(of: IClipPlanesHolder): boolean {
  return Boolean(of.clipPlane ?? of.clipPlane2 ?? of.clipPlane3 ?? of.clipPlane4 ?? of.clipPlane5 ?? of.clipPlane6);
}

/** Whether it looks like a lamp or a sky. */
export function glows(material: LitMaterial): boolean {
  if (!takesLightLoop(material)) return /^(Background|Sky)Material$/.test(material.getClassName());
  const colour = material.emissiveTexture ? undefined : material.emissiveColor;
  return isUnlit(material) || (colour !== undefined && (colour.r >= 0.5 || colour.g >= 0.5 || colour.b >= 0.5));
}

/** Which faces Babylon draws: 1 for those that are counter-clockwise on the screen, -1 for the others, 0 for both. */
export function shownFaces(material: Material, mesh: Mesh, mirrored: boolean): number {
  if (!material.backFaceCulling) return 0;
  const clockwise = (material.sideOrientation ?? mesh.sideOrientation) === CLOCKWISE;
  return (clockwise !== mirrored) === material.cullBackFaces ? -1 : 1;
}
