import { createMat4 } from '@engine/math';
import { arrange, warnOfSingularMatrix } from '../../read/hierarchy';
import { quote, type Report } from '../../read/report';
import { isSingular } from '../../scene/affine';
import { matrixToYUp } from '../../scene/z-up';
import type { ObjectBlock } from '../blocks/object';

/** Orders the objects and their targets, and gives each node its parent, target and world matrix. */
export function linkObjects(objects: ObjectBlock[], scale: number, report: Report): ObjectBlock[] {
  const targets: ObjectBlock[] = [];
  for (const { target } of objects) if (target) targets.push(target);
  const isFlat = !objects.some(({ parent, group }) => parent ?? group);
  const all = arrange(objects.concat(targets), isFlat ? new Map() : findParents(objects, report), report);
  const places = new Map(targets.length > 0 ? all.map((object, index) => [object, index]) : []);
  for (const { node, matrix, target } of all) {
    // A mesh may have needed its node's place while it was read.
    const isPlaced = node.worldMatrix.length > 0;
    const singular = !isPlaced && matrix !== undefined && isSingular(matrix.value);
    if (singular) warnOfSingularMatrix(node.name, matrix.offset, report);
    if (!isPlaced) node.worldMatrix = matrixToYUp(matrix && !singular ? matrix.value : createMat4(), node, scale);
    if (target) node.target = places.get(target);
    if (node.camera) node.camera = { ...node.camera, near: node.camera.near * scale, far: node.camera.far * scale };
    if (node.light?.range !== undefined) node.light.range *= scale;
  }
  return all;
}

/** A name means the nearest earlier object that has it, or else the first later one. */
function findParents(objects: ObjectBlock[], report: Report): Map<ObjectBlock, ObjectBlock> {
  const withTargets = objects.flatMap((object) => (object.target ? [object, object.target] : object));
  const byName = new Map(withTargets.toReversed().map((object) => [object.node.name, object]));
  const parents = new Map<ObjectBlock, ObjectBlock>();
  for (const object of withTargets) {
    const { parent, node, group, animation } = object;
    const named = parent && byName.get(parent.value);
    if (named) parents.set(object, named);
    else if (parent && parent.value !== '' && parent.value !== 'Scene Root') {
      const names = `${quote(parent.value)}, the parent of ${quote(node.name)},`;
      report.warn('BAD_PARENT', parent.offset, `${names} is not in the file. The node keeps its place without it.`);
    }
    // The keys of a node without a parent are in world space, and would be wrong under a group that has a transform.
    if (!named && group && !(animation && group.matrix)) parents.set(object, group);
    byName.set(node.name, object);
  }
  return parents;
}
