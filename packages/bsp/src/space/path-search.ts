import type { Reach } from '../query/leaf-walk';
import type { Vector } from '../vector';
import { NONE, BoxNode, STACK_SIZE, type BoxTree } from './box-tree';

/** Visits the items of a {@link BoxTree} that a box meets as it moves in a line, roughly nearest first. */
export class PathSearch<Item> {
  private tree: BoxTree<Item> | undefined = undefined;
  private reach: Reach = { limit: 0 };
  private mask = 0;
  /** By axis: where the box's centre starts, its half size with the sign of its motion, and one over that motion. */
  private readonly origin = new Float64Array(3);
  private readonly extent = new Float64Array(3);
  private readonly inverse = new Float64Array(3);
  private readonly pendingNodes = new Int32Array(STACK_SIZE);
  private readonly pendingTimes = new Float64Array(STACK_SIZE);
  private pending = 0;

  /** `direction` is a unit vector, or zero for a box at rest. */
  begin(tree: BoxTree<Item>, centre: Vector, halfSize: Vector, direction: Vector, reach: Reach, mask: number): void {
    this.pending = 0;
    this.tree = tree;
    if (tree.root === NONE) return;
    const { origin, extent, inverse } = this;
    this.reach = reach;
    this.mask = mask;
    origin[0] = centre.x;
    origin[1] = centre.y;
    origin[2] = centre.z;
    extent[0] = halfSize.x;
    extent[1] = halfSize.y;
    extent[2] = halfSize.z;
    inverse[0] = direction.x;
    inverse[1] = direction.y;
    inverse[2] = direction.z;
    const rounding = 1e-7 + 1e-13 * (Math.abs(centre.x) + Math.abs(centre.y) + Math.abs(centre.z));
    for (let axis = 0; axis < 3; axis++) {
      const rate = (inverse[axis] = 1 / (inverse[axis] < 0 ? inverse[axis] - 1e-40 : inverse[axis] + 1e-40));
      extent[axis] = (rate < 0 ? -1 : 1) * (extent[axis] + rounding);
    }
    this.offer(tree, tree.root);
  }

  /** The next item, or nothing at the end. */
  next(): Item | undefined {
    const { pendingNodes, pendingTimes } = this;
    const tree = this.tree as BoxTree<Item>;
    while (this.pending > 0) {
      const top = --this.pending;
      if (pendingTimes[top] > this.reach.limit) continue;
      const node = pendingNodes[top];
      const left = tree.links[node * BoxNode.LINKS + BoxNode.LEFT];
      if (left === NONE) return tree.items[node];
      this.offer(tree, left);
      this.offer(tree, tree.links[node * BoxNode.LINKS + BoxNode.RIGHT]);
      if (this.pending < top + 2 || pendingTimes[top] >= pendingTimes[top + 1]) continue;
      const time = pendingTimes[top];
      pendingTimes[top] = pendingTimes[top + 1];
      pendingTimes[top + 1] = time;
      pendingNodes[top] = pendingNodes[top + 1];
      pendingNodes[top + 1] = left;
    }
    return undefined;
  }

  private offer({ boxes, links }: BoxTree<Item>, node: number): void {
    const { origin, extent, inverse } = this;
    let enter = 0,
      leave = this.reach.limit;
    for (let axis = 0; axis < 3; axis++) {
      const rate = inverse[axis];
      const flip = 3 * +(rate < 0);
      const near = (boxes[node * BoxNode.BOX + axis + flip] - origin[axis] - extent[axis]) * rate,
        far = (boxes[node * BoxNode.BOX + axis + 3 - flip] - origin[axis] + extent[axis]) * rate;
      if (near > enter) enter = near;
      if (far < leave) leave = far;
    }
    this.pendingNodes[this.pending] = node;
    this.pendingTimes[this.pending] = enter;
    this.pending += +(enter <= leave) & +((links[node * BoxNode.LINKS + BoxNode.LAYERS] & this.mask) !== 0);
  }
}
