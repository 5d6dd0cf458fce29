import { buildBsp } from '@engine/bsp';
import { mergeMeshes } from '@engine/math';
import type { PvsMesh } from '../bake/options';
import type { Pvs } from '../pvs';
import { createView } from '../query/view';
import { findStandingEyes } from './standing-eyes';

/** The mean share of the triangles that is culled for a standing eye, if there is anywhere to stand. */
export function measureCulling(pvs: Pvs, meshes: PvsMesh[]): number | undefined {
  const mesh = mergeMeshes(meshes);
  const eyes = findStandingEyes(mesh, buildBsp(mesh), pvs.eyeBounds, 500);
  const view = createView(pvs);
  let kept = 0;
  for (const eye of eyes) {
    view.update(eye);
    kept += view.triangleCount;
  }
  return eyes.length > 0 ? 1 - kept / eyes.length / pvs.triangleCount : undefined;
}
