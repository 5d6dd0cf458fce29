import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { quote } from '../read/report';
import { colorKey, isNormalMap, mapMatrix, plainMaterial, tintOf } from '../scene/material';
import type { Color, MapData, MaterialData } from '../scene/material';
import type { NodeData, Warning } from '../scene/types';
import { loadImageFile, type ImageFile, type TextureOptions } from './texture-files';

/** How a model gets its materials. */
export interface MaterialOptions extends TextureOptions {
  /** Gives a material of your own, which the model does not dispose, or `undefined` for the usual one. */
  material?: (data: MaterialData) => Material | undefined;
}

export function toColor3({ r, g, b }: Color): Color3 {
  return new Color3(r, g, b);
}

/** Makes each material of a model once, and loads its images. */
export class MaterialSet {
  private readonly made = new Map<MaterialData | string, Material>();
  private readonly images = new Map<string, Promise<(ImageFile & { url: string }) | undefined>>();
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
    return new Promise((resolve) => {
      const texture = new Texture(image.url, container.scene, {
        buffer: image.bytes,
        forcedExtension: /\.\w+$/.exec(image.name)?.[0].toLowerCase(),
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

  private findImage(path: string): Promise<(ImageFile & { url: string }) | undefined> {
    const find = async (): Promise<(ImageFile & { url: string }) | undefined> => {
      const image = await loadImageFile(path, this.options);
      if (image === undefined)
        this.warn(`The image ${quote(path)} is not in the model's folder. Put it there, or pass resolveTexture.`);
      // Babylon reads the bytes in place of a URL that starts like this, and shares textures whose URLs are equal.
      return image ? { ...image, url: `data:ase-image-${this.container.scene.getUniqueId()}` } : undefined;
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
  // Babylon tiles and then turns, where 3ds Max turns and then tiles. Its properties cannot express that.
  const matrix = Matrix.FromValues(a, b, 0, 0, c, d, 0, 0, e, f, 1, 0, 0, 0, 0, 1);
  texture.getTextureMatrix = () => matrix;
}
