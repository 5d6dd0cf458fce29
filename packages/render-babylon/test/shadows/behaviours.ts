import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { enableShadows, shadowMaps } from '@engine/render-babylon';
import { CASES, Yard } from './cases';
import { countDifferences, createJudge } from './check';
import { capture, createMatte, drawFrame, photograph } from './stage';

/** A plugin like a game's own: it has no defines, and changes the diffuse colour. */
class TintPlugin extends MaterialPluginBase {
  constructor(material: Material) {
    super(material, 'Tint', 200, undefined, true, true);
  }
  override getClassName(): string {
    return 'TintPlugin';
  }
  override isCompatible(): boolean {
    return true;
  }
  override getCustomCode(stage: string): Record<string, string> | null {
    return stage === 'fragment' ? { CUSTOM_FRAGMENT_UPDATE_DIFFUSE: 'baseColor *= 0.5;' } : null;
  }
}

const mean = (picture: Uint8ClampedArray, channel: number): number =>
  picture.reduce((sum, value, i) => sum + (i % 4 === channel ? value : 0), 0) / (picture.length / 4);

async function furnished(yard: Yard) {
  const meshes = yard.furnish();
  return { meshes, ...(await createJudge(yard.scene, yard.lights)) };
}

/** Each gives figures for the test to judge. */
const BEHAVIOURS = {
  async manyLights(yard: Yard) {
    const { judge } = await furnished(yard);
    const { stats } = enableShadows(yard.scene, { maxShadowedLights: 32 });
    // These are too dim to see. The 29 with priority push the yard's own lights to the last bits of the mask.
    for (let i = 0; i < 253; i++) {
      const light = new PointLight('dim', new Vector3((i % 16) - 8, 0.5, (i >> 4) - 6), yard.scene);
      Object.assign(light, { intensity: 1e-4, range: 1.5, renderPriority: Number(i >= 120 && i < 149) });
    }
    return { ...judge(await photograph(yard.scene)), lights: stats.lights, shadowedLights: stats.shadowedLights };
  },

  /** The mean red and green of each frame, while a green light comes to outrank a red one. */
  async fades(yard: Yard, options: object) {
    yard.furnish();
    const [red, green, blue] = yard.lights;
    blue.dispose();
    red.renderPriority = 1;
    const { stats } = enableShadows(yard.scene, { fadeSeconds: 0.16, ...options });
    const frames = [await photograph(yard.scene)];
    const shadowedLights = stats.shadowedLights;
    green.renderPriority = 2;
    for (let frame = 0; frame < 24; frame++) frames.push(capture(yard.scene));
    return { red: frames.map((frame) => mean(frame, 0)), green: frames.map((frame) => mean(frame, 1)), shadowedLights };
  },

  async latecomers(yard: Yard) {
    const shadows = enableShadows(yard.scene);
    const gone = yard.box([0, 3, -2]);
    yard.lights[0].setEnabled(false);
    await photograph(yard.scene);
    gone.dispose();
    yard.material = createMatte(yard.scene);
    yard.furnish();
    yard.lights[0].setEnabled(true);
    const drawn = await photograph(yard.scene);
    shadows.dispose();
    return (await createJudge(yard.scene, yard.lights)).judge(drawn);
  },

  /** The shadows are disposed while one mesh is out of the scene, and after another with a stand-in has gone. */
  async absentees(yard: Yard) {
    const [box] = yard.furnish();
    const standIn = yard.box([0, 1, -3]);
    box.material = createMatte(yard.scene);
    const before = await photograph(yard.scene);
    const gone = yard.box([0, 3, 0]);
    const shadows = enableShadows(yard.scene);
    shadows.setStandIn(gone, standIn);
    await photograph(yard.scene);
    gone.dispose();
    yard.scene.removeMesh(box);
    yard.scene.removeMaterial(box.material);
    shadows.dispose();
    yard.scene.addMaterial(box.material);
    yard.scene.addMesh(box);
    return { standInShows: standIn.isVisible, wrong: countDifferences(before, await photograph(yard.scene)) };
  },

  /** The texels on the GPU after each frame, while a mesh draws a little less of its index buffer every time. */
  async shrinkingMesh(yard: Yard) {
    const [, , knot] = yard.furnish();
    const textures = yard.scene.getEngine().getLoadedTexturesCache();
    const others = new Set(textures);
    enableShadows(yard.scene, { maxLights: 1 });
    await photograph(yard.scene);
    return Array.from({ length: 60 }, () => {
      knot.subMeshes[0].indexCount -= 3;
      drawFrame(yard.scene);
      return textures.reduce((sum, texture) => sum + (others.has(texture) ? 0 : texture.width * texture.height), 0);
    });
  },

  async ownPlugin(yard: Yard) {
    yard.floor.material = createMatte(yard.scene);
    new TintPlugin(yard.floor.material);
    const { judge } = await furnished(yard);
    enableShadows(yard.scene);
    return judge(await photograph(yard.scene));
  },

  async particles(yard: Yard) {
    const smoke = new ParticleSystem('smoke', 20, yard.scene);
    smoke.particleTexture = RawTexture.CreateRGBATexture(new Uint8Array([60, 60, 60, 255]), 1, 1, yard.scene);
    Object.assign(smoke, { emitter: new Vector3(0, 1, -3), manualEmitCount: 20, updateSpeed: 0 }).start();
    yard.furnish();
    await photograph(yard.scene);
    const { judge } = await createJudge(yard.scene, yard.lights);
    enableShadows(yard.scene);
    return { ...judge(await photograph(yard.scene)), particles: smoke.getActiveCount() };
  },

  async resize(yard: Yard) {
    const engine = yard.scene.getEngine();
    const { judge } = await furnished(yard);
    const [width, height] = [engine.getRenderWidth(), engine.getRenderHeight()];
    enableShadows(yard.scene);
    engine.setSize(41, 67);
    await photograph(yard.scene);
    engine.setSize(width, height);
    return judge(await photograph(yard.scene));
  },

  async lostContext(yard: Yard) {
    const engine = yard.scene.getEngine() as Engine;
    // This case has every kind of resource: two masks with one depth buffer, and a shape that is posed anew.
    CASES['stand-ins'](yard);
    yard.change?.(true);
    const { judge } = await createJudge(yard.scene, yard.lights, yard.oracle);
    yard.prepare?.(enableShadows(yard.scene));
    yard.change?.(false);
    await photograph(yard.scene);
    const restored = new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
    const control = engine.isWebGPU ? null : engine._gl.getExtension('WEBGL_lose_context');
    engine.onContextLostObservable.addOnce(() => setTimeout(() => control?.restoreContext()));
    if (control) control.loseContext();
    else (engine as AbstractEngine as WebGPUEngine)._device.destroy();
    await restored;
    yard.change?.(true);
    return judge(await photograph(yard.scene));
  },

  /** Each half of a split screen must look as it does when it is the only one drawn. */
  async splitScreen(yard: Yard) {
    yard.furnish();
    const second = new FreeCamera('second', new Vector3(-7, 4, 3), yard.scene);
    second.setTarget(Vector3.Zero());
    yard.camera.viewport = new Viewport(0, 0, 0.5, 1);
    second.viewport = new Viewport(0.5, 0, 0.5, 1);
    yard.scene.activeCameras = [yard.camera, second];
    const plain = await photograph(yard.scene);
    enableShadows(yard.scene);
    const both = await photograph(yard.scene);
    const [left, right] = [yard.camera, second].map((camera) => {
      yard.scene.activeCameras = [camera];
      return capture(yard.scene);
    });
    const apart = left.map((value, i) => Math.max(value, right[i]));
    return { shadowed: countDifferences(both, plain, 8), wrong: countDifferences(both, apart) };
  },

  /** A render target that no camera pass of the scene draws is lit as before. */
  async renderTarget(yard: Yard) {
    const target = new RenderTargetTexture('probe', 64, yard.scene);
    target.renderList = [yard.floor, ...yard.furnish()];
    yard.scene.customRenderTargets.push(target);
    const read = async (): Promise<Uint8ClampedArray> => {
      await photograph(yard.scene);
      return new Uint8ClampedArray((await target.readPixels()) as Uint8Array);
    };
    const before = await read();
    enableShadows(yard.scene);
    return { brightness: mean(before, 2), wrong: countDifferences(before, await read(), 2) };
  },

  /** The sun shines through a sheet whose right half is cut out. */
  async methods(yard: Yard) {
    const half = yard.cutOut(8, 4, 3);
    const box = yard.box([3, 0.75, -3]);
    const sun = yard.lights[2];
    sun.position = sun.direction.scale(-20);
    Object.assign(sun, { shadowMinZ: 1, shadowMaxZ: 60 });
    const seen = [yard.floor, half, box];
    const solid = await createJudge(yard.scene, yard.lights, { seen, casters: [box] });
    const leafy = await createJudge(yard.scene, yard.lights, {
      seen,
      casters: [box, half],
      shades: (caster, _, light) => caster === box || light === sun,
    });

    const shadows = enableShadows(yard.scene);
    shadows.setMethod(sun, shadowMaps());
    await photograph(yard.scene);
    const maps = leafy.judge(await photograph(yard.scene));
    const own = { casters: [] as string[], disposed: 0 };
    shadows.setMethod(sun, (_, casters) => ({
      dispose: () => Object.assign(own, { casters: casters.map(({ name }) => name), disposed: own.disposed + 1 }),
    }));
    await photograph(yard.scene);
    shadows.setMethod(sun, 'volumes');
    return { maps, own, volumes: solid.judge(await photograph(yard.scene)) };
  },

  /** How many values lie well between their lit and shadowed ones, and how far the picture's mean moves. */
  async softEdges(yard: Yard) {
    const { on, judge } = await furnished(yard);
    const shadows = enableShadows(yard.scene);
    const sharp = await photograph(yard.scene);
    shadows.softness = 0.3;
    const soft = await photograph(yard.scene);
    const between = (picture: Uint8ClampedArray): number =>
      picture.reduce((count, value, i) => count + Number(on[i] > 100 && value > 45 && value < on[i] - 20), 0);
    return {
      sharp: between(sharp),
      soft: between(soft),
      drift: Math.abs(mean(soft, 2) - mean(sharp, 2)),
      ...judge(soft),
    };
  },

  async debugViews(yard: Yard) {
    yard.furnish();
    const shadows = enableShadows(yard.scene);
    const plain = await photograph(yard.scene);
    const changed: Record<string, number> = {};
    for (const view of ['volumes', 'silhouettes', 'overdraw', null] as const) {
      shadows.debug = view;
      changed[String(view)] = countDifferences(plain, await photograph(yard.scene));
    }
    return changed;
  },

  async culling(yard: Yard) {
    const [box, ...others] = yard.furnish();
    yard.lights[0].diffuse = yard.lights[0].specular = Color3.Black();
    const { judge } = await createJudge(yard.scene, yard.lights, { casters: others });
    const { stats } = enableShadows(yard.scene, {
      culling: { isLightVisible: (light) => light !== yard.lights[0], isShadowVisible: (_, mesh) => mesh !== box },
    });
    return { ...judge(await photograph(yard.scene)), lights: stats.lights };
  },

  async unsoundMeshes(yard: Yard) {
    const { judge } = await furnished(yard);
    const broken = yard.box([0, -9, 0]);
    broken.setVerticesData(
      'position',
      (broken.getVerticesData('position') ?? []).map((value, i) => (i === 4 ? NaN : value)),
    );
    yard.box([0, 3, 0]).scaling.setAll(0);
    yard.box([0, 3, 0]).setIndices([]);
    enableShadows(yard.scene);
    return judge(await photograph(yard.scene));
  },

  async refusals(yard: Yard) {
    const box = yard.box([0, 1, 0]);
    const shadows = enableShadows(yard.scene);
    const attempts = [
      () => enableShadows(yard.scene),
      () => (shadows.softness = NaN),
      () => (shadows.debug = 'wires' as never),
      () => shadows.setStandIn(box, box),
      () => shadows.setMethod(yard.lights[0], 'maps' as never),
      () => shadows.setMethod(yard.scene.lights[3] as never, 'volumes'),
      () => shadows.setCasting(undefined as never, true),
      () => shadows.setMethod(undefined as never, 'volumes'),
      () => (shadows.culling = {} as never),
      () => [shadows.dispose(), shadows.dispose(), shadows.setCasting(box, true)],
      () => enableShadows(yard.scene, { maxLights: 33 }),
      () => enableShadows(yard.scene, { casts: [box] as never }),
      () => enableShadows(yard.scene),
    ];
    return attempts.map((attempt) => {
      try {
        attempt();
        return 'accepted';
      } catch (error) {
        return (error as { code: string }).code;
      }
    });
  },
};

export type Behaviours = typeof BEHAVIOURS;

export async function observe(engine: AbstractEngine, name: keyof Behaviours, options: object = {}): Promise<unknown> {
  const yard = new Yard(engine);
  try {
    return await BEHAVIOURS[name](yard, options);
  } finally {
    yard.scene.dispose();
  }
}
