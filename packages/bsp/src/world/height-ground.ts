import { checkCount, checkRange, invalidArgument } from '@engine/math/check';

/**
 * Ground that is given by its height, such as sand, snow or generated terrain. It is asked afresh at every query, so it
 * may change at any time.
 * @example createWorld(bsp, { ground: { heightAt: (x, z) => snow.groundAt(x, z) } });
 */
export interface HeightGround {
  /** The height at a place. Anything but a finite number says that there is no ground there. */
  heightAt(x: number, z: number): number | undefined;
  /** How far apart the heights are read. Between them the ground is flat triangles. @defaultValue 0.25 */
  spacing?: number;
  /** Its layer, from 0 to 31. @defaultValue 0 */
  layer?: number;
  /** How far a ray or sweep follows it before giving up. @defaultValue 4,000 times the spacing */
  reach?: number;
}

export const DEFAULT_SPACING = 0.25;
export const DEFAULT_REACH_IN_CELLS = 4000;

export function checkGround(ground: HeightGround): void {
  if (typeof ground?.heightAt !== 'function') {
    throw invalidArgument('ground.heightAt', ground?.heightAt, 'a function from x and z to a height');
  }
  checkRange('ground.spacing', ground.spacing ?? DEFAULT_SPACING, 0.001, 1e6);
  checkCount('ground.layer', ground.layer ?? 0, 0, 31);
  checkRange('ground.reach', ground.reach ?? 0, 0, 1e7 * (ground.spacing ?? DEFAULT_SPACING));
}
