import { warnOnce, type DrawnMesh, type DrawnSource } from '@engine/scene-reader';
import { Caster } from './caster';
import { blocksLight, glows, needsOwnShader } from './materials';
import type { MeshRecord } from './mesh-records';
import { endOfRun, findRun } from './triangle-run';

/** Opacity is kept to this many steps, since each different one takes a layer of a map. */
const OPACITY_STEPS = 64;

const createCaster = (): Caster => new Caster();

/** Fills a record's `casters`. `choice` is what the application said of the mesh, if it said anything. */
export function listCasters(record: MeshRecord, choice: boolean | undefined, standIn: DrawnMesh | undefined): void {
  const drawn = record.drawn as DrawnMesh;
  const { source, mesh } = drawn;
  record.casters.length = 0;
  record.runs.fill(undefined);
  if (!source || choice === false) return;
  if (source.isOnGpuOnly) {
    const advice = 'Keep its vertices and instances on the CPU, or set metadata.castsShadows to false.';
    const message = `Only the GPU knows where "${mesh.name}" is drawn, so its shadow may be missing. ${advice}`;
    warnOnce(mesh.getScene(), 'shadows: GPU only', message);
  }
  const { parts } = source;
  let standInOpacity = 0;
  for (let first = 0, end = 0; first < parts.length; first = end) {
    end = endOfRun(parts, first);
    const part = parts[first];
    if (!part.hasTriangles || part.isWireframe || !part.material) continue;
    if (!(choice ?? blocksLight(part, source.mesh))) continue;
    // A mesh that was told to cast while it cannot be seen casts in full.
    const opacity = drawn.isShown ? Math.round(part.alpha * OPACITY_STEPS) / OPACITY_STEPS : 1;
    standInOpacity = Math.max(standInOpacity, opacity);
    const caster = standIn ? undefined : addCaster(record, drawn, source, first, end, opacity);
    if (!caster) continue;
    caster.usesMaterial = needsOwnShader(part) || (source.pose?.influences.length ?? 0) > 0;
    caster.isAlwaysMoving = part.mayMoveVertices || part.mayDiscard;
    caster.glows = !record.casting && glows(part.material);
    caster.isRigidSolid = !caster.usesMaterial && !source.pose && opacity === 1 && !caster.run.isRewritten;
    if (part.isAlphaTested) caster.haveHolesChanged();
  }
  if (standIn?.source) listStandIn(record, standIn, standIn.source, standInOpacity);
}

function listStandIn(record: MeshRecord, standIn: DrawnMesh, source: DrawnSource, opacity: number): void {
  const { mesh } = standIn;
  if (source.pose?.influences.length) {
    const message = `The stand-in "${mesh.name}" casts without its morph targets. Let the mesh itself cast.`;
    warnOnce(mesh.getScene(), 'shadows: morphed stand-in', message);
  }
  const anchor = mesh.parent ? standIn : (record.drawn as DrawnMesh);
  for (let first = 0, end = 0; first < source.parts.length; first = end) {
    end = endOfRun(source.parts, first);
    const caster = addCaster(record, anchor, source, first, end, opacity);
    if (caster) caster.sparedFigure = record.figure || record.shared.figure;
  }
}

function addCaster(
  record: MeshRecord,
  anchor: DrawnMesh,
  source: DrawnSource,
  first: number,
  end: number,
  opacity: number,
): Caster | undefined {
  const run = findRun(source, first, end);
  // Babylon draws nothing of a mesh that has no indices unless it says so. A part's `sides` would be 0 then, but also
  // for a material that writes no colour, which is how a mesh is made to show only its shadow.
  if (run.triangles.length === 0 || run.isIndexed === source.mesh.isUnIndexed || !(opacity > 0)) return undefined;
  if (!run.isSound) {
    const message = `"${source.mesh.name}" casts no shadow, because it has a vertex that is missing or not finite.`;
    warnOnce(source.mesh.getScene(), 'shadows: unsound', message);
    return undefined;
  }
  const caster = record.casters.reuse(createCaster);
  caster.owner = record.drawn as DrawnMesh;
  caster.anchor = anchor;
  caster.source = source;
  caster.part = source.parts[first];
  caster.run = run;
  const { pose } = source;
  const bonesPerVertex = pose?.bones ? Math.min(pose.bonesPerVertex, 4 * pose.skin.length) : 0;
  caster.bones = bonesPerVertex > 0 ? (pose?.bones ?? null) : null;
  caster.draw = run.drawOf(bonesPerVertex, source !== caster.owner.source);
  caster.key = run.keyOf(caster.draw);
  caster.opacity = Math.min(1, opacity);
  caster.sparedFigure = 0;
  caster.usesMaterial = caster.isAlwaysMoving = caster.glows = caster.isRigidSolid = false;
  return caster;
}
