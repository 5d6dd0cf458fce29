// Shadows in pictures other than a camera's own.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { StereoscopicFreeCamera } from '@babylonjs/core/Cameras/Stereoscopic/stereoscopicFreeCamera.js';
import { FrameGraph } from '@babylonjs/core/FrameGraph/frameGraph.js';
import {
  backbufferColorTextureHandle,
  backbufferDepthStencilTextureHandle,
} from '@babylonjs/core/FrameGraph/frameGraphTypes.js';
import { FrameGraphObjectRendererTask } from '@babylonjs/core/FrameGraph/Tasks/Rendering/objectRendererTask.js';
import { FrameGraphClearTextureTask } from '@babylonjs/core/FrameGraph/Tasks/Texture/clearTextureTask.js';
import '@babylonjs/core/Engines/Extensions/engine.multiRender.js';
import { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { enableShadows } from '@engine/render-babylon';
import type { Yard } from './cases';
import { countDifferences, createJudge } from './check';
import { drawFrame, photograph, settle } from './page-tools';

/** A target's pixels, top row first. */
async function read(target: RenderTargetTexture): Promise<Uint8ClampedArray> {
  const pixels = (await target.readPixels()) as Uint8Array;
  const { width, height } = target.getSize();
  const row = 4 * width;
  return new Uint8ClampedArray(pixels.length).map(
    (_, i) => pixels[(height - 1 - Math.floor(i / row)) * row + (i % row)],
  );
}

function sizeOf({ scene }: Yard) {
  return { width: scene.getEngine().getRenderWidth(), height: scene.getEngine().getRenderHeight() };
}

export const VIEWS = {
  /** The main camera looks away from the yard. The target is added late, and drawn once. */
  async renderTarget(yard: Yard) {
    const { scene } = yard;
    const renderList = [yard.floor, ...yard.furnish()];
    const { judge } = await createJudge(scene, yard.lights);
    scene.activeCamera = new FreeCamera('away', new Vector3(0, 3, 16), scene);
    enableShadows(scene);
    await photograph(scene);
    const target = Object.assign(new RenderTargetTexture('probe', sizeOf(yard), scene), {
      renderList,
      activeCamera: yard.camera,
    });
    scene.activeCamera.customRenderTargets.push(target);
    await settle(scene);
    drawFrame(scene);
    return judge(await read(target));
  },

  async frameGraph(yard: Yard) {
    const { scene, camera } = yard;
    yard.furnish();
    yard.cutOut(4, 2, 3.5);
    const { judge } = await createJudge(scene, yard.lights);
    const graph = new FrameGraph(scene);
    const clear = Object.assign(new FrameGraphClearTextureTask('clear', graph), {
      color: new Color4(0, 0, 0, 1),
      clearDepth: true,
      targetTexture: backbufferColorTextureHandle,
      depthTexture: backbufferDepthStencilTextureHandle,
    });
    graph.addTask(clear);
    const draw = Object.assign(new FrameGraphObjectRendererTask('draw', graph, scene), {
      targetTexture: clear.outputTexture,
      depthTexture: clear.outputDepthTexture,
      objectList: { meshes: scene.meshes, particleSystems: [] },
      camera,
      isMainObjectRenderer: true,
    });
    graph.addTask(draw);
    scene.frameGraph = graph;
    enableShadows(scene);
    await graph.buildAsync();
    return judge(await photograph(scene));
  },

  /** A mirror in the plane x = 0 shows a camera on that plane its own picture, turned over. */
  async mirror(yard: Yard) {
    const { scene, camera } = yard;
    const renderList = [yard.floor, ...yard.furnish()];
    camera.position.x = 0;
    camera.setTarget(new Vector3(0, 0.5, 0));
    const plain = await photograph(scene);
    const mirror = Object.assign(new MirrorTexture('mirror', sizeOf(yard), scene), {
      renderList,
      mirrorPlane: new Plane(1, 0, 0, 0),
    });
    scene.customRenderTargets.push(mirror);
    enableShadows(scene);
    const direct = await photograph(scene);
    const mirrored = await read(mirror);
    const { width } = sizeOf(yard);
    // The mirror shows only what is on its own side.
    const side = (picture: Uint8ClampedArray, isTurned = false) =>
      picture.map((_, i) => {
        const x = (i >> 2) % width;
        return x < width / 2 - 1 ? picture[isTurned ? i + 4 * (width - 1 - 2 * x) : i] : 0;
      });
    return {
      shadowed: countDifferences(side(direct), side(plain), 20),
      wrong: countDifferences(side(direct), side(mirrored, true), 20),
    };
  },

  /** Each eye must see what a plain camera in its place does. WebXR draws through such a rig of two cameras. */
  async eyes(yard: Yard) {
    const { scene, camera } = yard;
    yard.furnish();
    const head = new StereoscopicFreeCamera('head', camera.position.clone(), 0.06, true, scene);
    head.setTarget(new Vector3(0, 0.5, 0));
    const { width, height } = sizeOf(yard);
    const target = new RenderTargetTexture('eyes', { width: 2 * width, height }, scene);
    head.rigCameras.forEach((eye, i) => {
      Object.assign(eye, { _rigPostProcess: null, _postProcesses: [], outputRenderTarget: target });
      eye.viewport = new Viewport(i / 2, 0, 0.5, 1);
    });
    const look = async (): Promise<Uint8ClampedArray[][]> => {
      scene.activeCamera = head;
      await photograph(scene);
      const both = await read(target);
      scene.activeCamera = camera;
      const pictures = [];
      for (const [i, eye] of head.rigCameras.entries()) {
        camera.position.copyFrom(eye.globalPosition);
        camera.setTarget(eye.globalPosition.add(eye.getDirection(Vector3.Forward())));
        pictures.push([both.filter((_, k) => Math.floor(k / (4 * width)) % 2 === i), await photograph(scene)]);
      }
      return pictures;
    };
    const plain = await look();
    enableShadows(scene);
    return (await look()).map(([inRig, alone], i) => ({
      shadowed: countDifferences(inRig, plain[i][0], 20),
      wrong: countDifferences(inRig, alone, 20),
    }));
  },
};
