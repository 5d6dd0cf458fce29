import type { Material, TextureInfo } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform, Transmission } from '@gltf-transform/extensions';
import { clamp } from '../../algebra/scalar';
import { imageTypeOf } from '../../images/image-type';
import type { LevelMaterial, TextureWrap } from '../level';
import { SPECULAR_GLOSSINESS, TEXTURE_TRANSFORM, TRANSMISSION } from './extensions';

/** Which UVs a material uses, and the transform that its texture gives them. */
export interface UvMapping {
  semantic: string;
  transform?: Transform | null;
}

/** The opacity of glass that lets all light through. Real glass shows by its reflections, which a level lacks. */
const CLEAR_GLASS_OPACITY = 0.2;
const WRAPS: Record<number, TextureWrap> = { 33071: 'clamp', 33648: 'mirror' };

export function readMaterial(source: Material): LevelMaterial {
  const older = source.getExtension<PBRSpecularGlossiness>(SPECULAR_GLOSSINESS);
  const [red, green, blue, alpha] = older?.getDiffuseFactor() ?? source.getBaseColorFactor();
  const transmission = clamp(source.getExtension<Transmission>(TRANSMISSION)?.getTransmissionFactor() ?? 0, 0, 1);
  const mode = source.getAlphaMode();
  const material: LevelMaterial = {
    name: String(source.getName()),
    color: [red, green, blue],
    opacity: (mode === 'BLEND' ? alpha : 1) * (1 - transmission + transmission * CLEAR_GLASS_OPACITY),
    seeThrough: mode !== 'OPAQUE' || transmission > 0,
  };
  // The file compares its cutoff with the texture's alpha times the colour's.
  if (mode === 'MASK') material.alphaCutoff = source.getAlphaCutoff() && source.getAlphaCutoff() / alpha;
  if (source.getDoubleSided()) material.doubleSided = true;

  const texture = older ? older.getDiffuseTexture() : source.getBaseColorTexture();
  const bytes = texture?.getImage();
  if (texture && bytes?.length) {
    material.texture = { bytes, mimeType: imageTypeOf(bytes) ?? texture.getMimeType() };
    const info = colorTextureInfo(source);
    const [u = 'repeat', v = 'repeat'] = [info?.getWrapS(), info?.getWrapT()].map((mode) => WRAPS[mode ?? 0]);
    if (u !== 'repeat' || v !== 'repeat') material.texture.wrap = [u, v];
  }
  return material;
}

export function readUvMapping(source: Material | null): UvMapping {
  // gltfpack shrinks UVs and puts their scale on every texture, so any texture will do where none gives colours.
  const info =
    source &&
    (colorTextureInfo(source) ??
      source.getEmissiveTextureInfo() ??
      source.getNormalTextureInfo() ??
      source.getMetallicRoughnessTextureInfo() ??
      source.getOcclusionTextureInfo());
  const transform = info?.getExtension<Transform>(TEXTURE_TRANSFORM);
  return { semantic: `TEXCOORD_${transform?.getTexCoord() ?? info?.getTexCoord() ?? 0}`, transform };
}

/** Applies a texture's transform to UVs, in place, and turns v from running down the image to running up it. */
export function mapUvs(uvs: Float32Array, { transform }: UvMapping): Float32Array {
  const [scaleU, scaleV] = transform?.getScale() ?? [1, 1];
  const [offsetU, offsetV] = transform?.getOffset() ?? [0, 0];
  const rotation = transform?.getRotation() ?? 0;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  for (let i = 0; i < uvs.length; i += 2) {
    const u = uvs[i] * scaleU;
    const v = uvs[i + 1] * scaleV;
    uvs[i] = offsetU + cos * u + sin * v;
    uvs[i + 1] = 1 - (offsetV - sin * u + cos * v);
  }
  return uvs;
}

function colorTextureInfo(source: Material): TextureInfo | null {
  const older = source.getExtension<PBRSpecularGlossiness>(SPECULAR_GLOSSINESS);
  return older ? older.getDiffuseTextureInfo() : source.getBaseColorTextureInfo();
}
