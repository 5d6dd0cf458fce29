import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import { GLSL, WGSL } from '../../babylon-constants';
import { translate } from './dialect';

/** A shader program in the dialect of dialect.ts. It may read the uniforms `batch` and `colour`. */
export interface ProgramSource {
  /** Babylon takes programs with the same name and defines to be the same. */
  name: string;
  vertex: string;
  fragment: string;
  defines?: string[];
  attributes?: string[];
  samplers?: string[];
}

/** Our own shader programs, compiled when first asked for. */
export class Programs {
  private readonly wrappers = new Map<ProgramSource, DrawWrapper>();

  constructor(private readonly engine: AbstractEngine) {}

  get(source: ProgramSource): DrawWrapper {
    let wrapper = this.wrappers.get(source);
    if (!wrapper) this.wrappers.set(source, (wrapper = this.compile(source)));
    return wrapper;
  }

  isReady(source: ProgramSource): boolean {
    return this.get(source).effect?.isReady() ?? false;
  }

  dispose(): void {
    for (const wrapper of this.wrappers.values()) wrapper.dispose(true);
    this.wrappers.clear();
  }

  private compile({
    name,
    vertex,
    fragment,
    defines = [],
    attributes = [],
    samplers = [],
  }: ProgramSource): DrawWrapper {
    const { engine } = this;
    const wrapper = new DrawWrapper(engine);
    wrapper.effect = engine.createEffect(
      {
        vertexToken: `shadows ${name}`,
        fragmentToken: `shadows ${name}`,
        vertexSource: translate(vertex, engine.isWebGPU),
        fragmentSource: translate(fragment, engine.isWebGPU),
      },
      {
        attributes,
        uniformsNames: ['batch', 'colour'],
        samplers: [...samplers],
        defines: defines.map((define) => `#define ${define}\n`).join(''),
        fallbacks: null,
        onCompiled: null,
        onError: null,
        shaderLanguage: engine.isWebGPU ? WGSL : GLSL,
      },
      engine,
    );
    return wrapper;
  }
}
