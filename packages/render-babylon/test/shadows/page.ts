import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { enableShadows } from '@engine/render-babylon';
import { observe, type Behaviours } from './behaviours';
import { checkCase, type CaseResult } from './check';
import { createEngine, type Api } from './stage';

export { checkMesh } from './levels';

const engines = new Map<string, Promise<AbstractEngine>>();

/** Cases share an engine, and with it their shaders. */
function getEngine(api: Api, antialias = false): Promise<AbstractEngine> {
  const key = `${api} ${antialias}`;
  const engine = engines.get(key) ?? createEngine(api, 168, 112, antialias);
  engines.set(key, engine);
  return engine;
}

export async function runCase(api: Api, name: string, antialias = false): Promise<CaseResult> {
  return checkCase(await getEngine(api, antialias), name);
}

export async function runBehaviour(api: Api, name: keyof Behaviours, options?: object): Promise<unknown> {
  return observe(await getEngine(api), name, options);
}

export function tryWebGl1(): string {
  const engine = new Engine(document.createElement('canvas'), false, { disableWebGL2Support: true });
  try {
    enableShadows(new Scene(engine));
    return 'accepted';
  } catch (error) {
    return `${(error as { code: string }).code}: ${(error as Error).message}`;
  } finally {
    engine.dispose();
  }
}
