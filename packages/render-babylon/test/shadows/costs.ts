// What the shadows draw again and what they keep, and the memory that they take.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Effect } from '@babylonjs/core/Materials/effect.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { enableShadows } from '@engine/render-babylon';
import type { Yard } from './cases';
import { createJudge } from './check';
import { capture, drawFrame, mean, photograph } from './page-tools';

/** At 6, a corner is exactly level with the lamp, and SwiftShader draws part of such a cut-out wrongly. Mesa does not. */
const SHEET_WIDTH = 5.8;

function addDimLights({ scene }: Yard): void {
  for (let i = 0; i < 12; i++)
    Object.assign(new PointLight('dim', new Vector3(i - 6, 2, 2), scene), { intensity: 1e-4 });
}

export const COSTS = {
  /** The draw calls of frames in which nothing moves, before and after a box is moved and another is removed. */
  async stillThings(yard: Yard) {
    const [box, ball] = yard.furnish();
    yard.cutOut(3, 2, 3.5);
    ball.setEnabled(false);
    box.position.z = -3;
    const { judge } = await createJudge(yard.scene, yard.lights);
    ball.setEnabled(true);
    box.position.z = 0;
    const { stats } = enableShadows(yard.scene);
    await photograph(yard.scene);
    const drawCalls = [stats.drawCalls];
    drawFrame(yard.scene);
    drawCalls.push(stats.drawCalls);
    box.position.z = -3;
    ball.dispose();
    const moving = judge(capture(yard.scene));
    for (let frame = 0; frame < 11; frame++) drawFrame(yard.scene);
    return { moving, settled: judge(capture(yard.scene)), drawCalls: [...drawCalls, stats.drawCalls] };
  },

  /** A still cut-out gets other holes, from a new texture or in the one that it has. They take 20 frames to load. */
  async lateHoles(yard: Yard, { inPlace = false }) {
    const { scene } = yard;
    const material = yard.cutOut(SHEET_WIDTH, 3, 2.5).material as StandardMaterial;
    const first = material.diffuseTexture as RawTexture;
    const texels = Uint8Array.from([0, 1, 1, 0].flatMap((solid) => [255, 255, 255, 255 * solid]));
    const second = Object.assign(RawTexture.CreateRGBATexture(texels, 2, 2, scene, false, false, 1), {
      hasAlpha: true,
    });
    const image = second.getInternalTexture() as InternalTexture;
    material.diffuseTexture = second;
    const { judge } = await createJudge(scene, yard.lights);
    material.diffuseTexture = first;
    const { stats } = enableShadows(scene);
    await photograph(scene);
    image.isReady = false;
    // `updateURL` and `replaceImage` end in this.
    if (inPlace) first._texture = image;
    else material.diffuseTexture = second;
    for (let frame = 0; frame < 20; frame++) drawFrame(scene);
    image.isReady = true;
    await photograph(scene);
    for (let frame = 0; frame < 20; frame++) drawFrame(scene);
    return { ...judge(await photograph(scene)), drawCalls: stats.drawCalls };
  },

  /** A still cut-out starts solid, and its raw texture is then given holes. */
  async rewrittenHoles(yard: Yard) {
    const { scene } = yard;
    const texture = (yard.cutOut(6, 3, 2.5).material as StandardMaterial).diffuseTexture as RawTexture;
    const holes = (await texture.readPixels()) as Uint8Array;
    const { judge } = await createJudge(scene, yard.lights);
    texture.update(holes.map(() => 255));
    const shadows = enableShadows(scene);
    await photograph(scene);
    const measure = async (): Promise<number> => {
      const sum = (): number =>
        [-3, -1.5, 0, 1.5].reduce((all, x) => all + shadows.brightnessAt({ x: x + 0.75, y: 2.4, z: 0.7 }), 0);
      for (let wait = 0; wait < 10; wait++) await (sum(), texture.readPixels());
      return sum();
    };
    const solid = await measure();
    texture.update(holes);
    return { ...judge(await photograph(scene)), solid, holed: await measure() };
  },

  /** A still cut-out needs a new shader, which takes 20 frames to compile. Until then Babylon draws with the old one. */
  async lateShader(yard: Yard) {
    const { scene } = yard;
    const material = new PBRMaterial('leaf', scene);
    yard.cutOut(SHEET_WIDTH, 3, 2.5, Object.assign(material, { metallic: 0 }));
    const { judge } = await createJudge(scene, yard.lights);
    material.alphaCutOff = 0;
    enableShadows(scene);
    await photograph(scene);
    let isCompiled = false;
    material.onEffectCreatedObservable.add(({ effect }) => {
      effect.isReady = () => isCompiled && Effect.prototype.isReady.call(effect);
    });
    material.alphaCutOff = 0.45;
    for (let frame = 0; frame < 20; frame++) drawFrame(scene);
    isCompiled = true;
    return judge(await photograph(scene));
  },

  /** Lights that keep moving among a few flat faces, and then rest. */
  async movingLights(yard: Yard) {
    yard.box([0, 1, 0], 2);
    yard.add(CreateSphere('ball', { diameter: 1.6, segments: 8 }, yard.scene), [2.8, 1.2, -1]);
    const { judge } = await createJudge(yard.scene, yard.lights);
    const { stats } = enableShadows(yard.scene);
    let drawn = await photograph(yard.scene);
    let worst = 1;
    for (let frame = 0; frame < 400 && (frame % 2 === 1 || stats.volumeLights === 0); frame++) {
      for (const light of yard.lights.slice(0, 2)) light.position.x += frame % 2 ? -0.5 : 0.5;
      // No wait for shaders: those that can read volumes are compiled while the old ones go on drawing.
      await new Promise((resolve) => setTimeout(resolve));
      drawn = capture(yard.scene);
      if (frame % 2 === 1) worst = Math.min(worst, judge(drawn).agreement);
    }
    const moving = { ...judge(drawn), worst, volumeLights: stats.volumeLights };
    for (let frame = 0; frame < 9; frame++) drawFrame(yard.scene);
    return { moving, rested: { ...judge(capture(yard.scene)), volumeLights: stats.volumeLights } };
  },

  async littleMemory(yard: Yard) {
    yard.furnish();
    const { judge } = await createJudge(yard.scene, yard.lights);
    const { stats } = enableShadows(yard.scene, { mapMegabytes: 32 });
    addDimLights(yard);
    return {
      ...judge(await photograph(yard.scene)),
      megabytes: stats.mapMegabytes,
      shadowedLights: stats.shadowedLights,
    };
  },

  /** The lamp goes back and forth by 4 cm, and then rests. Only a redraw of its maps makes a draw call. */
  async flicker(yard: Yard) {
    const [lamp, ...others] = yard.lights;
    for (const light of others) light.shadowEnabled = false;
    yard.furnish();
    const { judge } = await createJudge(yard.scene, yard.lights);
    const { stats } = enableShadows(yard.scene);
    let drawn = await photograph(yard.scene);
    const { x } = lamp.position;
    const redrawn = Array.from({ length: 20 }, (_, frame) => {
      lamp.position.x = x + 0.02 * Math.sin(frame - 19);
      drawn = capture(yard.scene);
      return stats.drawCalls > 0;
    });
    lamp.position.x += 2;
    drawFrame(yard.scene);
    const followsJump = stats.drawCalls > 0;
    return { ...judge(drawn), redraws: redrawn.slice(8).filter(Boolean).length, followsJump };
  },

  /** The red of each frame, while the lamp bobs with a lid just above it. Maps that lagged would see the lid from above. */
  async carriedLight(yard: Yard) {
    const [lamp, ...others] = yard.lights;
    for (const light of others) light.shadowEnabled = false;
    const lid = yard.box([-3, 5.02, -1], 0.3);
    lid.scaling.y = 0.01;
    enableShadows(yard.scene, { method: 'maps' });
    await photograph(yard.scene);
    return Array.from({ length: 12 }, (_, frame) => {
      lamp.position.y = 5 + 0.05 * Math.sin(frame * 2);
      lid.position.y = lamp.position.y + 0.02;
      return mean(capture(yard.scene), 0);
    });
  },

  /** The draw calls for moving balls that were each built by themselves. The last differs from the rest in one vertex. */
  async twins(yard: Yard) {
    for (const light of yard.lights.slice(0, 2)) light.shadowEnabled = false;
    const balls = [0, 1, 2, 3, 4].map((i) =>
      yard.add(CreateSphere('ball', { segments: 4 }, yard.scene), [1.5 * i - 3, 2, 0]),
    );
    const corners = balls[4].getVerticesData('position') ?? [];
    corners[3 * 40 + 2] += 3;
    balls[4].setVerticesData('position', corners);
    const { stats } = enableShadows(yard.scene);
    await photograph(yard.scene);
    const step = (): number => {
      for (const ball of balls) ball.position.y += 0.01;
      drawFrame(yard.scene);
      return stats.drawCalls;
    };
    const drawCalls = [step(), step()];
    for (const ball of balls.slice(0, 3)) ball.dispose();
    drawCalls.push(step());
    balls[4].setEnabled(false);
    drawCalls.push(step());
    return drawCalls.slice(1);
  },

  /** On a phone, and with two cameras. */
  async sharedMemory(yard: Yard) {
    yard.furnish();
    addDimLights(yard);
    yard.scene.activeCameras = [yard.camera, new FreeCamera('second', new Vector3(0, 2, -9), yard.scene)];
    Object.defineProperty(navigator, 'userAgent', { value: 'iPhone Mobile Safari', configurable: true });
    const { stats } = enableShadows(yard.scene);
    Reflect.deleteProperty(navigator, 'userAgent');
    await photograph(yard.scene);
    return stats.mapMegabytes;
  },
};
