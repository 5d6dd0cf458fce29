import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { quote } from '../read/report';
import { colorKey, isNormalMap, mapMatrix, plainMaterial, tintOf } from '../scene/material';
import type { Color, MapData, MaterialData } from '../scene/material';
import type { NodeData, Warning } from '../scene/types';
import { decodeInPage, loadImageFile, type TextureOptions } from './texture-files';

/** How a model gets its materials. */
export interface MaterialOptions extends TextureOptions {
  /** Gives a material of your own, which the model does not dispose, or `undefined` for the usual one. */
  material?: (data: MaterialData) => Material | undefined;
}

/** An image, ready for a texture. */
interface TextureSource {
  name: string;
  url: string;
  /** A bitmap has its rows from the bottom up already. Bytes are for Babylon to decode. */
  content: ImageBitmap | Uint8Array;
}

export function toColor3({ r, g, b }: Color): Color3 {
  return new Color3(r, g, b);
}

/** Makes each material of a model once, and loads its images. */
export class MaterialSet {
  private readonly made = new Map<MaterialData | string, Material>();
  private readonly images = new Map<string, Promise<TextureSource | undefined>>();
  private readonly loading: Promise<void>[] = [];

  constructor(
    private readonly container: AssetContainer,
    private readonly options: MaterialOptions,
    private readonly warnings: Warning[],
  ) {}

  get(material: MaterialData | undefined, node: NodeData): Material {
    const key = material ?? colorKey(node);
    let made = this.made.get(key);
    if (!made) {
      const data = material ?? plainMaterial(node);
      this.made.set(key, (made = this.options.material?.(data) ?? this.create(data)));
    }
    return made;
  }

  async whenLoaded(): Promise<void> {
    await Promise.all(this.loading);
  }

  private create(data: MaterialData): StandardMaterial {
    const material = new StandardMaterial(data.name, this.container.scene);
    this.container.materials.push(material);
    const setColor = (color: Color): void => {
      material.diffuseColor = toColor3(color).scale(1 - data.selfIllumination);
      material.emissiveColor = toColor3(color).scale(data.selfIllumination).add(toColor3(data.emissive));
    };
    setColor(data.diffuse);
    material.ambientColor = toColor3(data.ambient);
    material.specularColor = toColor3(data.specular).scale(data.specularLevel);
    material.specularPower = 2 ** (10 * data.glossiness);
    material.alpha = data.opacity;
    material.backFaceCulling = !data.twoSided;
    material.twoSidedLighting = data.twoSided;

    const { diffuse, opacity, specular, specularLevel, selfIllumination, bump, reflection } = data.maps;
    const use = (map: MapData | undefined, apply: (texture: Texture, map: MapData) => void): void => {
      if (map && map.amount !== 0)
        this.loading.push(this.load(map, material).then((texture) => texture && apply(texture, map)));
    };
    use(diffuse, (texture) => {
      material.diffuseTexture = texture;
      setColor(tintOf(data));
    });
    use(opacity, (texture, { path }) => {
      // The format does not say which channel is meant. An image that is also the colour can only mean its alpha.
      texture.getAlphaFromRGB = path !== diffuse?.path;
      material.opacityTexture = texture;
    });
    use(specular ?? specularLevel, (texture) => (material.specularTexture = texture));
    use(selfIllumination, (texture) => (material.emissiveTexture = texture));
    use(bump && isNormalMap(bump) ? bump : undefined, (texture) => {
      material.bumpTexture = texture;
      material.invertNormalMapX = !material.getScene().useRightHandedSystem;
    });
    use(reflection, (texture, { amount }) => {
      texture.coordinatesMode = Texture.SPHERICAL_MODE;
      texture.level = amount;
      material.reflectionTexture = texture;
    });
    return material;
  }

  private async load(map: MapData, material: Material): Promise<Texture | undefined> {
    const { container } = this;
    const image = await this.findImage(map.path);
    if (!image || container.scene.isDisposed || !container.materials.includes(material)) return undefined;
    const isEncoded = image.content instanceof Uint8Array;
    return new Promise((resolve) => {
      const texture = new Texture(image.url, container.scene, {
        buffer: image.content,
        invertY: isEncoded,
        forcedExtension: isEncoded ? /\.\w+$/.exec(image.name)?.[0].toLowerCase() : undefined,
        // Either can be called before the constructor returns.
        onLoad: () => queueMicrotask(() => resolve(texture)),
        onError: () =>
          queueMicrotask(() => {
            this.warn(`The image ${quote(image.name)} could not be decoded. Save it as PNG.`);
            resolve(undefined);
          }),
      });
      // Babylon calls neither for a texture that is disposed first.
      texture.onDisposeObservable.addOnce(() => resolve(undefined));
      texture.name = image.name;
      placeTexture(texture, map);
      container.textures.push(texture);
    });
  }

  private findImage(path: string): Promise<TextureSource | undefined> {
    const find = async (): Promise<TextureSource | undefined> => {
      const image = await loadImageFile(path, this.options);
      if (image === undefined)
        this.warn(`The image ${quote(path)} is not in the model's folder. Put it there, or pass resolveTexture.`);
      if (!image) return undefined;
      const content = (await decodeInPage(image.bytes)) ?? image.bytes;
      // Babylon reads the content in place of a URL that starts like this, and shares textures whose URLs are equal.
      return { name: image.name, content, url: `data:ase-image-${this.container.scene.getUniqueId()}` };
    };
    const image = this.images.get(path) ?? find();
    this.images.set(path, image);
    return image;
  }

  private warn(message: string): void {
    this.warnings.push({ code: 'MISSING_TEXTURE', line: 0, message });
  }
}

function placeTexture(texture: Texture, map: MapData): void {
  const [a, b, c, d, e, f] = mapMatrix(map);
  if (map.angle === 0) {
    Object.assign(texture, { uScale: a, vScale: d, uOffset: e, vOffset: f });
    return;
  }
  // Babylon tiles and then turns, where 3ds Max turns and then tiles, which can leave the axes askew. But Babylon turns
  // in three dimensions and drops the third, and any two axes are square once they lean out of the plane.
  const skew = a * c + b * d;
  const lean = Math.sqrt(Math.abs(skew));
  const [u, v] = [new Vector3(a, b, lean), new Vector3(c, d, skew < 0 ? lean : -lean)];
  const [uScale, vScale] = [u.length(), v.length()];
  if (uScale === 0) u.set(-v.y, v.x, 0);
  if (vScale === 0) v.set(-u.y, u.x, 0);
  const w = Vector3.Cross(u.normalize(), v.normalize());
  const turn = Quaternion.FromRotationMatrix(
    Matrix.FromValues(u.x, u.y, u.z, 0, v.x, v.y, v.z, 0, w.x, w.y, w.z, 0, 0, 0, 0, 1),
  );
  const { x: uAng, y: vAng, z: wAng } = turn.normalize().toEulerAngles();
  const centres = { uRotationCenter: 0, vRotationCenter: 0, wRotationCenter: 0 };
  Object.assign(texture, { uScale, vScale, uAng, vAng, wAng, uOffset: e, vOffset: f, ...centres });
}
