/** The quarters of nodes that could be drawn finer, as a heap with the most pressing on top. */
export class Candidates<Node> {
  count = 0;
  /** What `pop` took. */
  node!: Node;
  quarter = 0;
  private readonly nodes: Node[] = [];
  private readonly quarters: number[] = [];
  private readonly urgencies: number[] = [];

  push(node: Node, quarter: number, urgency: number): void {
    let at = this.count++;
    this.set(at, node, quarter, urgency);
    for (; at > 0 && this.urgencies[(at - 1) >> 1] < urgency; at = (at - 1) >> 1) this.move((at - 1) >> 1, at);
    this.set(at, node, quarter, urgency);
  }

  pop(): void {
    const { urgencies } = this;
    this.node = this.nodes[0];
    this.quarter = this.quarters[0];
    const last = --this.count;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && urgencies[child + 1] > urgencies[child]) child++;
      if (urgencies[child] <= urgencies[last]) break;
      this.move(child, at);
    }
    this.move(last, at);
  }

  private move(from: number, to: number): void {
    this.set(to, this.nodes[from], this.quarters[from], this.urgencies[from]);
  }

  private set(at: number, node: Node, quarter: number, urgency: number): void {
    this.nodes[at] = node;
    this.quarters[at] = quarter;
    this.urgencies[at] = urgency;
  }
}
