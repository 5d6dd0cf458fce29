import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { EngineError, type AttributedMesh } from '@engine/math';
import type { Game } from '@engine/render-babylon';
import { loadSand, SAND_MATERIALS, type Sand } from '@engine/sand-heightspan';
import type { SandView } from '@engine/sand-heightspan/babylon';
import { Cursor } from './controls/cursor';
import { Orbit } from './controls/orbit';
import { fromTriangles } from './models/parts';
import { Scenery } from './scenery/scenery';
import type { Tool, ToolName } from './tools/tool';
import { TOOLS } from './tools/tools';
import { BOX } from './world/box';
import type { Physics } from './world/physics';
import { SandWorld } from './world/sand-world';
import { fillBox, sceneLike, SCENES, type SandScene, type SceneName } from './world/scenes';
import { Walker } from './world/walker';

/** The walker has been out this long when a scene opens, so that there are tracks to see. */
const HEAD_START_SECONDS = 6;

/** The playground: which scene is open, which tool is held, and what the buttons do. */
export class Sandbox {
  world!: SandWorld;
  sceneName!: SceneName;
  toolName!: ToolName;
  walker: Walker | undefined;
  physics: Physics | undefined;
  ownModel: AttributedMesh | undefined;
  readonly orbit: Orbit;
  readonly cursor: Cursor;
  /** How the sand is shown. It outlasts a change of scene; call `applyLook` after changing it. */
  readonly look = { mode: 'smooth' as SandView['mode'], cutAway: false, cutAt: 0.1 };
  private readonly scenery: Scenery;
  private tool: Tool | undefined;
  /** Counts the scenes asked for, so that a slow one cannot open over a later choice. */
  private requests = 0;

  constructor(readonly game: Game) {
    this.scenery = new Scenery(game.scene);
    this.orbit = new Orbit(game);
    this.cursor = new Cursor(game.input, this.orbit.view);
  }

  get hasWalker(): boolean {
    return this.walker !== undefined;
  }

  set hasWalker(wanted: boolean) {
    if (wanted === this.hasWalker) return;
    this.walker?.dispose();
    this.walker = wanted ? new Walker(this.world, SCENES[this.sceneName].weather === 'winter') : undefined;
  }

  async open(name: SceneName): Promise<void> {
    const request = ++this.requests;
    const scene: SandScene = SCENES[name];
    const rapier = scene.physics ? await import('./world/physics') : undefined;
    await rapier?.startRapier();
    if (request !== this.requests) return;

    const rock = scene.rock?.model();
    this.setWorld(name, fillBox(scene, rock));
    if (rock) this.world.rock = this.world.addModel(rock);
    this.physics = rapier && new rapier.Physics(this.world);
    this.hasWalker = scene.walker ?? false;
    for (let step = 0; this.walker && step < 30 * HEAD_START_SECONDS; step++) {
      this.walker.step(1 / 30);
      this.world.step(1 / 30);
    }
    this.cursor.play(scene.demo, this.world.sand);
    this.take(scene.tool);
  }

  /** Opens what `sand.save()` wrote. A file that cannot be used leaves the scene as it is. */
  load(bytes: Uint8Array): void {
    const sand = loadSand(bytes);
    const { min, max } = sand.bounds;
    const errors = [
      min.x + BOX.halfWidth,
      max.x - BOX.halfWidth,
      min.z + BOX.halfLength,
      max.z - BOX.halfLength,
      min.y,
    ];
    if (errors.some((error) => Math.abs(error) > 0.001)) {
      throw new EngineError(
        'OTHER_FIELD',
        'This sand was saved from a field of another size. Open a file that the sandbox saved.',
      );
    }
    this.requests++;
    for (const body of [...sand.bodies]) body.remove();
    this.setWorld(sceneLike(sand), sand);
    const scene: SandScene = SCENES[this.sceneName];
    if (scene.rock) this.world.rock = this.world.addModel(scene.rock.model());
    else this.world.view.rock = true;
    this.cursor.play(undefined, sand);
    this.take(this.toolName === 'drop' ? 'foot' : this.toolName);
  }

  take(name: ToolName): void {
    this.tool?.dispose();
    if (this.tool) this.cursor.play(undefined, this.world.sand);
    this.toolName = name;
    this.tool = TOOLS[name].take(this, this.cursor);
  }

  createOwnModel(): Mesh {
    return fromTriangles(this.ownModel ?? { positions: [] });
  }

  undo(): void {
    if (this.world.sand.undo()) this.recover(-1);
  }

  redo(): void {
    if (this.world.sand.redo()) this.recover(1);
  }

  applyLook(): void {
    const { mode, cutAway, cutAt } = this.look;
    this.world.view.mode = mode;
    this.world.view.cutAway = cutAway ? { axis: 'z', at: cutAt, keep: 'below' } : null;
    this.scenery.cutAt(cutAway ? cutAt : undefined);
    this.cursor.maxZ = cutAway ? cutAt : Infinity;
  }

  draw(): void {
    this.orbit.draw(this.cursor.at);
    this.world.hideBlockedModels();
  }

  step(dt: number): void {
    const { cursor, world } = this;
    const { pressed: wasPressed, isDemo: wasDemo } = cursor;
    cursor.step(dt, world.sand);
    if (cursor.pressed && !cursor.isDemo && (!wasPressed || wasDemo)) world.beginStroke();
    this.orbit.step(dt, cursor.at);
    this.tool?.step(dt, cursor);
    this.walker?.step(dt);
    this.physics?.step(dt);
    world.step(dt);
  }

  /** Undo and redo move the bodies too, so all that moves them has to catch up. */
  private recover(strokes: number): void {
    this.world.strokes += strokes;
    this.physics?.recover();
    this.walker?.recover();
    this.take(this.toolName);
  }

  private setWorld(name: SceneName, sand: Sand): void {
    this.physics?.dispose();
    this.world?.dispose();
    this.tool = this.walker = this.physics = undefined;
    this.sceneName = name;
    this.scenery.setWeather(SCENES[name].weather);
    this.world = new SandWorld(this.game, this.scenery, sand);
    this.world.view.ripples = sand.material.density === SAND_MATERIALS.drySand.density ? 0.55 : null;
    this.applyLook();
  }
}
