import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.pure.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { DynamicTexture } from '@babylonjs/core/Materials/Textures/dynamicTexture.pure.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.pure.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.pure.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3Like } from '@engine/math';
import { BLEND_ADD_BY_ALPHA, CLAMP } from '../../babylon-constants';
import { checkFinite, invalidArgument } from '@engine/math/check';
import { readColor, type ColorLike } from './color';

/** Options of {@link createSprite}. */
export interface SpriteOptions {
  /** Where its centre starts. @defaultValue the origin */
  position?: Vec3Like;
  /** Its height in metres. The width follows from the image. @defaultValue 1 */
  size?: number;
  /** From 0 to 1. @defaultValue 1 */
  opacity?: number;
  /** Multiplies the image. @defaultValue white */
  color?: ColorLike;
  /** Adds its light to the picture, as a glow does. @defaultValue false */
  additive?: boolean;
}

/** An unlit picture that faces the camera. */
export interface Sprite {
  /** The quad. Give it a parent to make the sprite follow something. */
  readonly mesh: Mesh;
  /** Its centre. */
  readonly position: Vector3;
  /** The colour that multiplies the image. */
  readonly color: Color3;
  /** Its height in metres. */
  size: number;
  /** From 0 to 1. */
  opacity: number;
  /** Removes it, and frees the texture unless that was yours. */
  dispose(): void;
}

/**
 * Shows an image that always faces the camera.
 * @param image - A URL, a canvas or a texture; `null` for a soft round glow.
 * @example createSprite(scene, 'coin.png', { position: { x: 0, y: 1, z: 0 }, opacity: 0.8 });
 */
export function createSprite(
  scene: Scene,
  image: string | HTMLCanvasElement | BaseTexture | null,
  options: SpriteOptions = {},
): Sprite {
  const isImage = typeof image === 'string' || 'getScene' in Object(image) || 'getContext' in Object(image);
  if (image && !isImage) throw invalidArgument('The image', image, 'a URL, a canvas, a texture or null');
  const sprite = new Billboard(scene, options);
  if (typeof image === 'string') sprite.show(new Texture(image, scene), true);
  else if (image && 'getScene' in image) sprite.show(image, false);
  else sprite.show(textureFromCanvas(scene, image ?? paintGlow()), true);
  return sprite;
}

export class Billboard implements Sprite {
  readonly mesh: Mesh;
  private readonly material: StandardMaterial;
  private ownTexture: BaseTexture | undefined;
  private metres: number;
  /** The quad's width and height at a size of 1. */
  private width = 1;
  private height = 1;

  constructor(scene: Scene, { position, size = 1, opacity = 1, color = '#fff', additive = false }: SpriteOptions) {
    checkFinite('size', size);
    checkFinite('opacity', opacity);
    const tint = Color3.FromArray(readColor(color, new Float64Array(3)));
    const material = (this.material = new StandardMaterial('sprite', scene));
    material.emissiveColor = tint;
    material.disableLighting = material.useAlphaFromDiffuseTexture = material.disableDepthWrite = true;
    material.backFaceCulling = false;
    material.transparencyMode = StandardMaterial.MATERIAL_ALPHABLEND;
    if (additive) material.alphaMode = BLEND_ADD_BY_ALPHA;
    material.fogEnabled = !additive; // Fog would add its own colour over the whole quad.

    const mesh = (this.mesh = new Mesh('sprite', scene));
    mesh.setVerticesData('position', [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0]);
    mesh.setVerticesData('uv', [0, 0, 1, 0, 1, 1, 0, 1]);
    mesh.setIndices([0, 1, 2, 0, 2, 3]);
    mesh.material = material;
    mesh.billboardMode = Mesh.BILLBOARDMODE_ALL;
    mesh.isPickable = false;
    if (position) mesh.position.set(position.x, position.y, position.z);
    mesh.onDisposeObservable.addOnce(() => {
      material.dispose();
      this.ownTexture?.dispose();
    });
    this.metres = size;
    this.opacity = opacity;
  }

  get position(): Vector3 {
    return this.mesh.position;
  }

  get color(): Color3 {
    return this.material.emissiveColor;
  }

  get size(): number {
    return this.metres;
  }

  set size(metres: number) {
    this.metres = metres;
    this.mesh.scaling.set(metres * this.width, metres * this.height, metres);
  }

  get opacity(): number {
    return this.mesh.visibility;
  }

  set opacity(opacity: number) {
    this.mesh.visibility = opacity;
  }

  /** `height` is the quad's at a size of 1. An `owned` texture is freed with the sprite. */
  show(texture: BaseTexture, owned: boolean, height = 1): void {
    texture.hasAlpha = true;
    if (owned) texture.wrapU = texture.wrapV = CLAMP;
    this.material.diffuseTexture = texture;
    this.ownTexture?.dispose();
    this.ownTexture = owned ? texture : undefined;
    const fit = (): void => {
      const pixels = texture.getBaseSize();
      this.width = (height * pixels.width) / pixels.height || height;
      this.height = height;
      this.size = this.metres;
    };
    fit();
    if (!texture.isReady() && texture instanceof Texture) texture.onLoadObservable.addOnce(fit);
  }

  dispose(): void {
    this.mesh.dispose();
  }
}

export function textureFromCanvas(scene: Scene, canvas: HTMLCanvasElement): DynamicTexture {
  const texture = new DynamicTexture('sprite', canvas, scene, true);
  texture.update();
  return texture;
}

function paintGlow(): HTMLCanvasElement {
  const radius = 32;
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = 2 * radius;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const glow = context.createRadialGradient(radius, radius, 0, radius, radius, radius);
  for (let t = 0; t <= 1; t += 0.125) glow.addColorStop(t, `rgba(255,255,255,${(1 - t) ** 2})`);
  context.fillStyle = glow;
  context.fillRect(0, 0, canvas.width, canvas.height);
  return canvas;
}
