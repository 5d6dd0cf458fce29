import { EngineError, type Vec3Like } from '@engine/math';
import {
  Color,
  DoubleSide,
  LOD,
  MeshStandardMaterial,
  SRGBColorSpace,
  Vector3,
  type Camera,
  type Mesh,
  type Object3D,
} from 'three';
import type { ReadonlySand } from '../field/types';
import { FieldView, type SandViewOf, type SandViewSettings } from '../view/field-view';
import type { Host } from '../view/host';
import type { SandColor } from '../view/look';
import { createThreeHost } from './field-mesh';
import { addSandLook, createNoise } from './sand-material';

/** How to draw a field. All but the material can be changed later, on the view. A three.js `Color` works as a colour. */
export interface SandViewOptions extends SandViewSettings {
  /**
   * A standard or physical material of your own, which no other mesh uses. The view adds the look of sand to it, and
   * its colour tints the sand. @defaultValue a new MeshStandardMaterial
   */
  material?: MeshStandardMaterial;
  /** The camera that near sand is drawn finest for. @defaultValue the perspective camera that the scene is drawn with */
  camera?: Camera;
}

/** A field as a three.js scene draws it, with a `WebGLRenderer`. */
export type SandView = SandViewOf<Mesh, MeshStandardMaterial>;

const inUse = new WeakSet<MeshStandardMaterial>();

/** The renderer tells a `LOD` of the camera before it uploads anything. `onBeforeRender` would be a frame late. */
class CameraListener extends LOD {
  constructor(private readonly listener?: (camera: Camera) => void) {
    super();
  }

  override update(camera: Camera): void {
    this.listener?.(camera);
  }
}

class ThreeView extends FieldView<Mesh> implements SandView {
  readonly material: MeshStandardMaterial;
  protected readonly host: Host<Mesh>;
  private camera: Camera | undefined;
  private readonly place = new Vector3();
  private readonly screenColor = new Color();
  protected readonly release: () => void;

  constructor(scene: Object3D, sand: ReadonlySand, options: SandViewOptions) {
    super(sand, options);
    const material = (this.material = options.material ?? new MeshStandardMaterial({ name: 'sand' }));
    if (!material.isMeshStandardMaterial || inUse.has(material)) {
      throw new EngineError(
        'BAD_OPTION',
        'Sand cannot be drawn with this material. Give each view a MeshStandardMaterial of its own.',
      );
    }
    inUse.add(material);
    material.side = DoubleSide;
    const noise = createNoise();
    const removeLook = addSandLook(material, this.uniforms, noise);
    const root = new CameraListener((camera) => {
      // The cameras of a cube map and of a minimap would otherwise pull the detail away from the player's.
      const isOwn = camera.parent?.type !== 'CubeCamera' && (!this.camera || 'isPerspectiveCamera' in camera);
      if (!options.camera && isOwn) this.camera = camera;
      if (camera !== this.camera) return;
      this.update();
      root.updateMatrixWorld();
    });
    root.name = 'sand';
    root.position.copy(sand.origin);
    root.scale.setScalar(sand.cellSize);
    scene.add(root);
    this.camera = options.camera;
    this.host = createThreeHost(root, material, sand);
    this.release = () => {
      root.removeFromParent();
      noise.dispose();
      removeLook();
      inUse.delete(material);
    };
    this.update();
  }

  protected findEye(): Vec3Like | undefined {
    return this.camera?.getWorldPosition(this.place);
  }

  protected override toScreenColor(color: SandColor): SandColor {
    return 'isColor' in color ? (color as Color).getRGB(this.screenColor, SRGBColorSpace) : color;
  }

  protected updateMaterial(): void {
    const { material, discards } = this;
    const defines = (material.defines ??= {});
    if (discards === 'SAND_DISCARDS' in defines) return;
    if (discards) defines.SAND_DISCARDS = '';
    else delete defines.SAND_DISCARDS;
    material.needsUpdate = true;
  }
}

/**
 * Draws a field, lit by the scene's lights, and keeps up with it. Stepping the field is left to you.
 * @example const view = showSand(scene, sand);
 */
export function showSand(scene: Object3D, sand: ReadonlySand, options: SandViewOptions = {}): SandView {
  return new ThreeView(scene, sand, options);
}
