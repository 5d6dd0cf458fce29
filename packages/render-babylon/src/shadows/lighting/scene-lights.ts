import type { Light } from '@babylonjs/core/Lights/light.js';
import type { ShadowLight } from '@babylonjs/core/Lights/shadowLight.js';
import type { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { warnOnce } from '@engine/scene-reader';
import { unsupportedBabylon } from '@engine/scene-reader/internals';
import { shadedLightsOf } from '@engine/scene-reader/internals/rendering';
import { CLUSTERED_LIGHTS, DIRECTIONAL_LIGHT, SPOT_LIGHT } from '../../babylon-constants';
import { FrameList } from '../frame-list';
import type { MethodTable } from '../methods/method-table';
import { LEAST_RADIUS } from './light-state';

/** A `ClusteredLightContainer`, named here so that the class is not bundled. */
export type Container = Light & { lights: readonly ShadowLight[] };

/** Finds the lights that the light loop shades, and what it must be able to do for them. */
export class SceneLights {
  /** The enabled ones, and beside each the clustered container that it is in, if any. */
  readonly lights = new FrameList<ShadowLight>();
  readonly containers = new FrameList<Container | undefined>();
  /** Those that are out of Babylon's lighting, enabled or not. */
  readonly taken = new WeakSet<Light>();
  /** Whether a light has gone back to Babylon since the last update. */
  hasReturned = false;
  /** Goes up when a light that Babylon was shading is taken. */
  takings = 0;
  /** These stay true once they are, so that lights can come and go without a shader being compiled. */
  hadSpot = false;
  hadSun = false;
  hadSpecular = false;
  hadSize = false;
  /** Those that Babylon has been left to shade. */
  private readonly left = new WeakSet<Light>();
  /** The clustered lights that the loop shades in place of their containers. */
  private readonly borrowed = new Map<ShadowLight, Container>();

  constructor(
    private readonly scene: Scene,
    private readonly methods: MethodTable,
  ) {}

  update(): void {
    const { scene, taken } = this;
    this.lights.length = this.containers.length = 0;
    this.hasReturned = false;
    for (let i = 0; i < scene.lights.length; i++) {
      const light = scene.lights[i];
      if (light.getTypeID() === CLUSTERED_LIGHTS) this.addClustered(light as Container);
      if (this.methods.has(light) || !canTake(light)) {
        this.hasReturned = taken.delete(light) || this.hasReturned;
        this.left.add(light);
      } else {
        if (this.left.delete(light)) this.takings++;
        taken.add(light);
        this.add(light as ShadowLight, undefined);
      }
    }
  }

  /** Takes a clustered light from its container for as long as the loop shades it. The container keeps the rest. */
  borrow(light: ShadowLight, container: Container, isBorrowed: boolean): void {
    if (this.borrowed.has(light) === isBorrowed) return;
    const shaded = shadedLightsOf(container) ?? [];
    const at = shaded.indexOf(light);
    if (isBorrowed) this.borrowed.set(light, container);
    else this.borrowed.delete(light);
    if (isBorrowed && at >= 0) shaded.splice(at, 1);
    if (!isBorrowed && at < 0 && container.lights.includes(light)) shaded.push(light);
  }

  returnBorrowed(): void {
    for (const [light, container] of this.borrowed) this.borrow(light, container, false);
  }

  private addClustered(container: Container): void {
    if (!container.isEnabled() || !container.shadowEnabled) {
      for (const [light, owner] of this.borrowed) if (owner === container) this.borrow(light, container, false);
    } else if (shadedLightsOf(container)) {
      for (let i = 0; i < container.lights.length; i++) this.add(container.lights[i], container);
    } else {
      const parts = ['ClusteredLightContainer._sortedLights'];
      const { message } = unsupportedBabylon(this.scene.getEngine(), 'Shadows from clustered lights', parts);
      warnOnce(this.scene, 'shadows: clusters', message);
    }
  }

  private add(light: ShadowLight, container: Container | undefined): void {
    const { r, g, b } = light.specular;
    this.hadSpot ||= light.getTypeID() === SPOT_LIGHT;
    this.hadSun ||= light.getTypeID() === DIRECTIONAL_LIGHT;
    this.hadSpecular ||= r !== 0 || g !== 0 || b !== 0;
    this.hadSize ||= light.radius > LEAST_RADIUS && light.shadowEnabled;
    if (!light.isEnabled()) return;
    this.lights.push(light);
    this.containers.push(container);
  }
}

/** Lights with textures, light maps or a shadow generator need Babylon's own code. */
function canTake(light: Light): boolean {
  const type = light.getTypeID();
  if (type > SPOT_LIGHT || light.getShadowGenerators()?.size) return false;
  const spot = type === SPOT_LIGHT ? (light as SpotLight) : undefined;
  if (light.lightmapMode === 0 && !spot?.projectionTexture && !spot?.iesProfileTexture) return true;
  if (light.shadowEnabled) {
    const cause = `The light "${light.name}" has a projection texture, an IES profile or a light map mode`;
    const advice = 'Give it shadows.setMethod(light, shadowMaps()), or set its shadowEnabled to false.';
    warnOnce(light.getScene(), 'shadows: textured light', `${cause}, so it casts no shadows. ${advice}`);
  }
  return false;
}
