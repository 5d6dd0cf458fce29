import type { MeshLike, QuatLike, Vec3Like } from '@engine/math';
import { startWorker } from '@engine/math/worker';
import { createShape } from '../bodies/shape';
import { createPose, Solid } from '../bodies/solid';
import { BodyReader } from '../field/body';
import { readPose } from '../field/checks';
import type { LoadSandOptions } from '../field/field';
import { SandReader } from '../field/reader';
import { describe, type SandOptions } from '../field/settings';
import type { SandBodyOptions } from '../field/types';
import { loadWorld } from '../state/file';
import { Link, toPlain } from './link';
import type { SandWorker, SandWorkerBody } from './types';

class RemoteBody extends BodyReader implements SandWorkerBody {
  constructor(
    private readonly link: Link,
    solid: Solid,
  ) {
    super(link.mirror, solid);
  }

  moveTo(position: Vec3Like, rotation?: QuatLike | null): void {
    this.requirePresent();
    const { moves } = this.link;
    const pose = readPose(position, rotation, createPose());
    moves.set(this.id, rotation ? pose : { position: pose.position, rotation: moves.get(this.id)?.rotation });
  }

  teleport(position: Vec3Like, rotation?: QuatLike | null): Promise<void> {
    return this.link.call('teleport', [position, rotation], this.id);
  }

  remove(): Promise<void> {
    return this.link.call('remove', [], this.id);
  }
}

function connect(link: Link): SandWorker {
  const field = new SandReader(link.mirror, (solid) => new RemoteBody(link, solid));
  const forward =
    <Result>(method: string) =>
    (...args: unknown[]): Promise<Result> =>
      link.call(method, args);
  return {
    field,
    get bodies() {
      return field.bodies;
    },
    step: forward('step'),
    settle: forward('settle'),
    setMaterial: forward('setMaterial'),
    setRefillRate: forward('setRefillRate'),
    press: forward('press'),
    pour: forward('pour'),
    dig: forward('dig'),
    smooth: forward('smooth'),
    crater: forward('crater'),
    addRock: forward('addRock'),
    importHeights: forward('importHeights'),
    checkpoint: forward('checkpoint'),
    undo: forward('undo'),
    redo: forward('redo'),
    async addBody(mesh: MeshLike, options?: SandBodyOptions) {
      const shape = createShape(mesh, field.cellSize);
      const adopt = (id: number): void => link.mirror.register(new Solid(id, String(options?.name ?? ''), shape));
      const id = await link.call('addBody', [mesh, options], undefined, adopt);
      return field.bodies.find((body) => body.id === id) as RemoteBody;
    },
    dispose: () => link.worker.dispose(),
  };
}

/**
 * Makes a field, or loads a saved one, on a thread of its own. It works in Node and in a page, with no bundler setting
 * and no special header.
 * @example const worker = await createSandWorker({ columns: 1024 }); await worker.step(1 / 60);
 */
export async function createSandWorker(
  source: SandOptions | Uint8Array | ArrayBuffer = {},
  options: LoadSandOptions = {},
): Promise<SandWorker> {
  const { kernel } = options;
  // A function cannot cross to a worker, so it is sampled here.
  if (source && 'mask' in source && typeof source.mask === 'function')
    source = { ...source, mask: describe(source).terrain.mask };
  const { WORKER_SOURCE } = await import('./source');
  const worker = startWorker(WORKER_SOURCE);
  try {
    const bytes = await worker.call<Uint8Array>('open', { source: toPlain(source), kernel });
    return connect(new Link(worker, loadWorld(bytes, 'js')));
  } catch (error) {
    worker.dispose();
    throw error;
  }
}
