/** A binary heap of the nodes of a graph, least key first. A node is in it at most once. */
export class NodeHeap {
  /** Write a node's key here, then call `place`. */
  readonly keys: Float32Array;
  count = 0;
  #nodes: Int32Array;
  #places: Int32Array;

  constructor(size: number) {
    this.keys = new Float32Array(size);
    this.#nodes = new Int32Array(size);
    this.#places = new Int32Array(size);
  }

  get first(): number {
    return this.#nodes[0];
  }

  /** Adds a node, or moves it up if it is there and its key has fallen. */
  place(node: number): void {
    const { keys } = this;
    const nodes = this.#nodes;
    const places = this.#places;
    let at = places[node] < this.count && nodes[places[node]] === node ? places[node] : this.count++;
    for (let above = (at - 1) >> 1; at > 0 && keys[nodes[above]] > keys[node]; at = above, above = (at - 1) >> 1) {
      places[(nodes[at] = nodes[above])] = at;
    }
    places[(nodes[at] = node)] = at;
  }

  pop(): number {
    const { keys } = this;
    const nodes = this.#nodes;
    const places = this.#places;
    const first = nodes[0];
    const last = nodes[--this.count];
    let at = 0;
    for (let child = 1; child < this.count; at = child, child = 2 * at + 1) {
      if (child + 1 < this.count && keys[nodes[child + 1]] < keys[nodes[child]]) child++;
      if (keys[nodes[child]] >= keys[last]) break;
      places[(nodes[at] = nodes[child])] = at;
    }
    places[(nodes[at] = last)] = at;
    return first;
  }
}
