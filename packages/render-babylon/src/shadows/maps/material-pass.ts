// Draws into the maps the casters whose shape only their own shader knows: leaves cut out by a texture, grass that a
// plugin sways, morphs, baked animations and clipped meshes. Running the very shader that the camera sees makes the
// shadow match with no help from the application, where Babylon's own maps need a `ShadowDepthWrapper` for each material.
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { SmartArray } from '@babylonjs/core/Misc/smartArray.js';
import { ObjectRenderer } from '@babylonjs/core/Rendering/objectRenderer.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { setCullingQuietly, setDrawingOffscreen } from '@engine/scene-reader/internals/rendering';
import { shaderFamilyOf } from '@engine/scene-reader/internals/rendering-shaders';
import { FrameList } from '../frame-list';
import type { Painter } from '../gpu/painter';
import type { Caster } from '../scene/caster';
import { PAGE_SIDE } from './atlas';
import type { MapLayer } from './map-face';

const RENDERING_GROUPS = 4;
const WHOLE_PAGE = { x: 0, y: 0, width: 1, height: 1 };

interface MaterialUse {
  /** The last drawing in which a caster had the material. */
  wantedAt: number;
  /** Whether its shader can stop after the alpha test, which Babylon arranges when colour writes are off. */
  stopsEarly: boolean;
}

export class MaterialPass {
  readonly renderer: ObjectRenderer;
  private readonly meshes: AbstractMesh[] = [];
  private readonly hidden = new FrameList<AbstractMesh>();
  private readonly uses = new WeakMap<Material, MaterialUse>();
  private drawing = 0;
  private isComplete = true;
  private readonly rows = new Float64Array(16);
  private readonly lens = new Float64Array(16);
  private readonly projection = new Matrix();

  constructor(
    private readonly scene: Scene,
    private readonly painter: Painter,
  ) {
    const renderer = (this.renderer = new ObjectRenderer('shadow casters', scene));
    renderer.renderParticles = renderer.enableOutlineRendering = false;
    renderer.dontSetTransformationMatrix = true;
    renderer.getCustomRenderList = () => this.meshes;
    renderer.customRenderFunction = (opaque, cutOut, blended) => {
      this.drawSubMeshes(opaque);
      this.drawSubMeshes(cutOut);
      this.drawSubMeshes(blended);
    };
    for (let group = 0; group < RENDERING_GROUPS; group++) renderer.setRenderingAutoClearDepthStencil(group, false);
    // It is drawn only from here, so the scene need not know of it.
    scene.removeObjectRenderer(renderer);
  }

  /** Starts the compiling of a caster's shader for this pass, and tells whether that is done. */
  isReady(caster: Caster): boolean {
    const { engine } = this.painter;
    const { subMesh, material } = caster.part;
    if (!material) return true;
    const pass = engine.currentRenderPassId;
    const writesColour = engine.getColorWrite();
    engine.currentRenderPassId = this.renderer.renderPassId;
    engine.setColorWrite(!this.use(material, caster).stopsEarly);
    const mesh = subMesh.getRenderingMesh();
    const isReady = material.isReadyForSubMesh(mesh, subMesh, mesh.hasInstances || mesh.hasThinInstances);
    engine.setColorWrite(writesColour);
    engine.currentRenderPassId = pass;
    return isReady;
  }

  /** Draws a layer's casters into the page that is bound. False if a shader or texture was not ready. */
  draw(layer: MapLayer, camera: Camera, eye: Float64Array): boolean {
    const { meshes, hidden } = this;
    const { byMaterial } = layer;
    this.drawing++;
    this.isComplete = true;
    let count = 0;
    let hasInstances = false;
    for (let i = 0; i < byMaterial.length; i++) {
      const caster = byMaterial.items[i];
      const { mesh } = caster.owner;
      if (caster.part.material) this.use(caster.part.material, caster).wantedAt = this.drawing;
      if (count > 0 && meshes[count - 1] === mesh) continue;
      meshes[count++] = mesh;
      hasInstances ||= mesh.isAnInstance || mesh.hasInstances;
      if (mesh.isVisible) continue;
      hidden.push(mesh);
      mesh.isVisible = true;
    }
    meshes.length = count;
    this.render(layer, camera, eye);
    while (hidden.length > 0) hidden.items[--hidden.length].isVisible = false;
    // WebGPU uploads before it draws, and the next layer puts its own instances into the same buffers.
    const { engine } = this.painter;
    if (hasInstances && engine.isWebGPU) (engine as WebGPUEngine).flushFramebuffer();
    return this.isComplete;
  }

  dispose(): void {
    this.renderer.dispose();
  }

  /** Each drawing begins afresh, because on WebGPU the renderer has one buffer of matrices for each beginning. */
  private render(layer: MapLayer, camera: Camera, eye: Float64Array): void {
    const { scene, renderer } = this;
    const view = scene.getViewMatrix();
    const projection = scene.getProjectionMatrix();
    const wasOffscreen = setDrawingOffscreen(scene, true);
    renderer.activeCamera = camera;
    renderer.initRender(PAGE_SIDE, PAGE_SIDE);
    scene.getEngine().setViewport(WHOLE_PAGE, PAGE_SIDE, PAGE_SIDE);
    this.aim(layer, camera, eye);
    scene.incrementRenderId();
    scene.resetCachedMaterial();
    renderer.render();
    renderer.finishRender();
    renderer.activeCamera = null;
    scene.getEngine().setViewport(WHOLE_PAGE, PAGE_SIDE, PAGE_SIDE);
    setDrawingOffscreen(scene, wasOffscreen);
    if (view && projection) scene.setTransformMatrix(view, projection);
    scene.incrementRenderId();
  }

  private use(material: Material, { part }: Caster): MaterialUse {
    let use = this.uses.get(material);
    if (!use) this.uses.set(material, (use = { wantedAt: 0, stopsEarly: false }));
    // Other shaders may test alpha later than Babylon's way out.
    use.stopsEarly = !part.mayDiscard && (!material.needAlphaTesting() || shaderFamilyOf(material) === 'pbr');
    return use;
  }

  /** The camera keeps its view matrix, so billboards and a floating origin hold, and the projection does all the rest. */
  private aim(layer: MapLayer, camera: Camera, eye: Float64Array): void {
    const { rows, lens, scene } = this;
    const view = camera.getViewMatrix();
    const turn = view.asArray();
    layer.writeRows(eye, scene.getEngine().isNDCHalfZRange, rows, 0);
    for (let row = 0; row < 4; row++) {
      for (let i = 0; i < 3; i++) {
        lens[4 * i + row] = rows[4 * row] * turn[i] + rows[4 * row + 1] * turn[4 + i] + rows[4 * row + 2] * turn[8 + i];
      }
      lens[12 + row] = rows[4 * row + 3];
    }
    scene.setTransformMatrix(view, Matrix.FromArrayToRef(lens, 0, this.projection));
    scene.finalizeSceneUbo();
  }

  private drawSubMeshes({ data, length }: SmartArray<SubMesh>): void {
    const { engine } = this.painter;
    for (let i = 0; i < length; i++) {
      const subMesh = data[i];
      const material = subMesh.getMaterial();
      const use = material && this.uses.get(material);
      if (!material || use?.wantedAt !== this.drawing) continue;
      engine.setColorWrite(!use.stopsEarly);
      const culls = setCullingQuietly(material, false);
      subMesh.render(false);
      setCullingQuietly(material, culls);
      this.painter.drawCalls++;
      // While a texture loads or a new shader compiles, the old shader is still there, and the defines stay dirty.
      if (subMesh.effect?.isReady() && (material.isFrozen || !subMesh.materialDefines?.isDirty)) continue;
      this.isComplete = false;
      // A mesh among frozen active meshes does not ask for a shader by itself.
      const mesh = subMesh.getRenderingMesh();
      material.isReadyForSubMesh(mesh, subMesh, mesh.hasInstances || mesh.hasThinInstances);
    }
  }
}
