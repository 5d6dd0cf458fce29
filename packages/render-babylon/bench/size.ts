import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';

const APP = `
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
const scene = new Scene(new Engine(document.querySelector('canvas')));
new FreeCamera('camera', undefined, scene);
new PointLight('light', undefined, scene);
CreateBox('box').material = new StandardMaterial('matte');
scene.render();
`;

/** Builds an app as Vite does by default, and adds up all its chunks. */
async function gzippedBytes(source: string): Promise<number> {
  const input = fileURLToPath(new URL('./app.js', import.meta.url));
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      { name: 'app', resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? source : null) },
    ],
    build: { write: false, rolldownOptions: { input } },
  });
  const { output } = result as Rolldown.RolldownOutput;
  return output.reduce((sum, chunk) => sum + (chunk.type === 'chunk' ? gzipSync(chunk.code).length : 0), 0);
}

/** The gzipped bytes that `enableShadows` adds to a small Babylon app. */
export async function measureAddedBytes(): Promise<number> {
  const shadowed = `${APP}import { enableShadows } from '@engine/render-babylon';\nenableShadows(scene);`;
  return (await gzippedBytes(shadowed)) - (await gzippedBytes(APP));
}
