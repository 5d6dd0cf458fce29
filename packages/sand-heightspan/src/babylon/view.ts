import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { EngineError, type Vec3Like } from '@engine/math';
import type { ReadonlySand } from '../field/types';
import { Most } from '../grid/layout';
import { FieldView, type SandViewOf, type SandViewSettings } from '../view/field-view';
import type { Host } from '../view/host';
import type { Look } from '../view/look';
import { COLOR_UNIFORMS, createNoiseTexels, NOISE_SIDE } from '../view/shader';
import { createBabylonHost } from './field-mesh';
import { SandPlugin, StandardSandPlugin } from './sand-plugin';

/** The materials that sand can be drawn with. */
export type SandViewMaterial = PBRMaterial | StandardMaterial;

/** How to draw a field. All but the material can be changed later, on the view. */
export interface SandViewOptions<Material extends SandViewMaterial = PBRMaterial> extends SandViewSettings {
  /**
   * A material of your own, which no other mesh uses. The view adds the look of sand to it. A PBR material's albedo
   * colour tints the sand, and a standard one's diffuse and specular colours are set by the view.
   * @defaultValue a new PBRMaterial
   */
  material?: Material;
  /** The camera that near sand is drawn finest for. @defaultValue the scene's active camera */
  camera?: Camera;
}

/** A field as a Babylon scene draws it. Disposing of the scene disposes of it too. */
export type SandView<Material extends SandViewMaterial = PBRMaterial> = SandViewOf<Mesh, Material>;

function createNoise(scene: Scene): Texture {
  const noise = RawTexture.CreateRGBATexture(
    createNoiseTexels(),
    NOISE_SIDE,
    NOISE_SIDE,
    scene,
    true,
    false,
    Texture.TRILINEAR_SAMPLINGMODE,
  );
  noise.wrapU = noise.wrapV = Texture.WRAP_ADDRESSMODE;
  noise.name = 'sand noise';
  return noise;
}

function pluginOf(material: SandViewMaterial): SandPlugin {
  const known = material.pluginManager?.getPlugin<SandPlugin>('Sand');
  if (known?.source) {
    throw new EngineError(
      'BAD_OPTION',
      `The material "${material.name}" already draws a field. Give each view its own.`,
    );
  }
  if (known) return known;
  if ('albedoColor' in material) return new SandPlugin(material);
  if ('specularPower' in material) return new StandardSandPlugin(material);
  throw new EngineError(
    'BAD_OPTION',
    'Sand cannot be drawn with this material. Give a PBRMaterial or a StandardMaterial.',
  );
}

export class BabylonView<Material extends SandViewMaterial> extends FieldView<Mesh> implements SandView<Material> {
  readonly material: Material;
  protected readonly host: Host<Mesh>;
  private readonly plugin: SandPlugin;
  private readonly camera: Camera | undefined;
  protected readonly release: () => void;

  constructor(
    private readonly scene: Scene,
    sand: ReadonlySand,
    options: SandViewOptions<Material>,
    createMaterial: () => Material,
  ) {
    super(sand, options);
    const material = (this.material = options.material ?? createMaterial());
    const plugin = (this.plugin = pluginOf(material));
    const noise = createNoise(scene);
    plugin.source = { uniforms: this.uniforms, noise };
    // Both sides are drawn, so the scene's handedness does not matter, and a cut shows no gaps.
    material.backFaceCulling = false;
    this.camera = options.camera;
    this.host = createBabylonHost(material, sand);
    const beforeRender = scene.onBeforeRenderObservable.add(() => this.update());
    const onDispose = scene.onDisposeObservable.add(() => this.dispose());
    this.release = () => {
      for (const observer of [beforeRender, onDispose]) observer.remove();
      plugin.source = undefined;
      noise.dispose();
      if (!options.material) material.dispose();
    };
    this.update();
  }

  protected findEye(): Vec3Like | undefined {
    const camera = this.camera ?? this.scene.activeCameras?.[0] ?? this.scene.activeCamera;
    // This brings its position up to date, which is otherwise that of the last frame.
    camera?.getViewMatrix();
    return camera?.globalPosition;
  }

  protected updateMaterial({ sheen }: Look): void {
    const { uniforms } = this;
    const material: SandViewMaterial = this.material;
    this.plugin.setDiscards(this.discards);
    if (!('specularPower' in material)) return;
    // The top layer's colour goes on the material, where other plugins expect it, and the layers' are relative to that.
    const top = 4 * (COLOR_UNIFORMS + this.world.surfaceLayer);
    const { r, g, b } = material.diffuseColor.set(
      uniforms[top] + 1e-3,
      uniforms[top + 1] + 1e-3,
      uniforms[top + 2] + 1e-3,
    );
    for (let at = 4 * COLOR_UNIFORMS; at < 4 * (COLOR_UNIFORMS + Most.LAYERS); at += 4) {
      uniforms[at] /= r;
      uniforms[at + 1] /= g;
      uniforms[at + 2] /= b;
    }
    material.specularColor.set(sheen, sheen, sheen);
  }
}
