import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { EngineError } from '@engine/math';

/** Private parts of Babylon by name, each with a test that it is there and is still what we take it for. */
export type InternalChecks = Record<string, () => boolean>;

/** The names of the checks that fail. One that throws has failed. */
export function findChangedInternals(checks: InternalChecks): string[] {
  return Object.keys(checks).filter((name) => {
    try {
      return !checks[name]();
    } catch {
      return true;
    }
  });
}

/** The error for a Babylon whose private parts have changed. `feature` is what cannot work, such as "Shadows". */
export function unsupportedBabylon(engine: AbstractEngine, feature: string, changed: readonly string[]): EngineError {
  const { Version } = engine.constructor as typeof AbstractEngine;
  return new EngineError(
    'UNSUPPORTED_BABYLON',
    `${feature} cannot work with Babylon.js ${Version}, which has changed ${changed.join(', ')}. ` +
      'Update the @engine packages, or go back to the version of Babylon that worked.',
  );
}

/** Throws `UNSUPPORTED_BABYLON` unless every check passes. Call it before changing anything in the scene. */
export function requireInternals(engine: AbstractEngine, feature: string, checks: InternalChecks): void {
  const changed = findChangedInternals(checks);
  if (changed.length > 0) throw unsupportedBabylon(engine, feature, changed);
}
