import type { FrameGraphObjectRendererTask } from '@babylonjs/core/FrameGraph/Tasks/Rendering/objectRendererTask.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** What is done around each of a frame graph's draws of meshes. */
export interface GraphCulling {
  /** Gives those of a task's meshes that are to be drawn, or null for all. */
  cullList(meshes: readonly AbstractMesh[], count: number, checksLayers: boolean): AbstractMesh[] | null;
  setDrawing(isDrawing: boolean): void;
}

const TASKS = ['FrameGraphObjectRendererTask', 'FrameGraphGeometryRendererTask'];

/** A frame graph does not use the scene's list of active meshes, so each of its tasks that draws meshes is culled. */
export class GraphHooks {
  private readonly undo = new Map<FrameGraphObjectRendererTask, () => void>();

  constructor(
    private readonly scene: Scene,
    private readonly culling: GraphCulling,
  ) {}

  /** Call it before each frame. */
  update(): void {
    const tasks = this.scene.frameGraph?.tasks;
    let count = 0;
    for (let i = 0; tasks && i < tasks.length; i++) {
      if (!TASKS.includes(tasks[i].getClassName())) continue;
      const task = tasks[i] as FrameGraphObjectRendererTask;
      if (!this.undo.has(task)) this.undo.set(task, this.hook(task));
      count++;
    }
    if (count === this.undo.size) return;
    this.dispose();
    this.update();
  }

  private hook(task: FrameGraphObjectRendererTask): () => void {
    const { culling } = this;
    const renderer = task.objectRenderer;
    const before = renderer.getCustomRenderList;
    let isHooked = true;
    const list: typeof before = (pass, meshes, count) => {
      const chosen = before?.(pass, meshes, count) ?? null;
      const hasDepth = task.depthTexture !== undefined && task.depthTest && task.depthWrite;
      const offered = chosen ?? meshes;
      if (!isHooked || !hasDepth || !renderer.renderOpaqueMeshes || !offered) return chosen;
      return culling.cullList(offered, chosen?.length ?? count, renderer.forceLayerMaskCheck) ?? chosen;
    };
    renderer.getCustomRenderList = list;
    const after = renderer.onAfterRenderingManagerRenderObservable.add(() => culling.setDrawing(false));
    return () => {
      isHooked = false;
      after.remove();
      if (renderer.getCustomRenderList === list) renderer.getCustomRenderList = before;
    };
  }

  dispose(): void {
    for (const undo of this.undo.values()) undo();
    this.undo.clear();
  }
}
