// Only pure modules, so that these tests notice when the shell forgets to register something that it needs.
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.pure.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.pure.js';
import { RawCubeTexture } from '@babylonjs/core/Materials/Textures/rawCubeTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.pure.js';
import * as shell from '@engine/render-babylon';

export { shell, HemisphericLight, RawCubeTexture, Vector3 };
export let game: shell.Game;
export let view: shell.ThirdPersonCamera;
/** For what a test keeps between its visits to the page. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export const kept: Record<string, any> = {};

/** Starts afresh: black, driven by hand, and seen from (0, 0, 4) with a field of view of 1 radian. */
export async function start(options: shell.GameOptions = {}, style = 'display:block;width:100vw;height:100vh') {
  game?.dispose();
  const canvas = document.createElement('canvas');
  canvas.style.cssText = style;
  document.body.replaceChildren(canvas);
  game = await shell.createGame(canvas, { autoStart: false, antialias: false, ...options });
  game.scene.clearColor.set(0, 0, 0, 1);
  view = shell.createThirdPersonCamera(game.scene, { x: 0, y: 0, z: 0 }, { height: 0, pitch: 0, maxPitch: 1.4 });
}

/** An unlit box. */
export function box([r, g, b]: number[], [x, y, z] = [0, 0, 0], size = 1) {
  const mesh = CreateBox('box', { size }, game.scene);
  const material = (mesh.material = new StandardMaterial('box', game.scene));
  material.disableLighting = true;
  material.emissiveColor.set(r, g, b);
  mesh.position.set(x, y, z);
  return mesh;
}

/** Moves a box along X at a metre a second, with Babylon's own animation. */
export async function slidingBox() {
  await import('@babylonjs/core/Animations/animatable.js');
  const { Animation } = await import('@babylonjs/core/Animations/animation.js');
  const mesh = box([1, 1, 1]);
  Animation.CreateAndStartAnimation('slide', mesh, 'position.x', 30, 300, 0, 10);
  await game.ready();
  return mesh;
}

/** Draws a frame and reads it back. */
export function shoot(dt = 0) {
  game.draw(dt);
  const { width, height } = game.canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(game.canvas, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const pixel = (x: number, y: number) => [...data.slice(4 * (y * width + x), 4 * (y * width + x) + 3)];
  const pixelsToMetre = height / (2 * 4 * Math.tan(0.5));
  return {
    data,
    pixel,
    /** The colour at a point of the plane that the camera looks at, in metres right and up. */
    at: (x: number, y: number) =>
      pixel(Math.floor(width / 2 + x * pixelsToMetre), Math.floor(height / 2 - y * pixelsToMetre)),
    /** The extent in that plane of the pixels whose channel is over half. */
    extent(channel = 0) {
      const found = { count: 0, left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity, x: 0, y: 0 };
      for (let i = 0; i < width * height; i++) {
        if (data[4 * i + channel] < 128) continue;
        const x = ((i % width) + 0.5 - width / 2) / pixelsToMetre;
        const y = (height / 2 - Math.floor(i / width) - 0.5) / pixelsToMetre;
        found.count++;
        found.x += (x - found.x) / found.count;
        found.y += (y - found.y) / found.count;
        [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x)];
        [found.bottom, found.top] = [Math.min(found.bottom, y), Math.max(found.top, y)];
      }
      return found;
    },
  };
}

export async function shootWhenReady(dt = 0) {
  await game.ready();
  return shoot(dt);
}

export async function frames(count: number) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** The code of the error that `work` throws. */
export async function failure(work: () => unknown) {
  try {
    await work();
    return 'no error';
  } catch (error) {
    return (error as { code: string }).code;
  }
}
