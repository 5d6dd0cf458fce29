import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';

/** Whether the application keeps the mesh's bounding box around what is drawn. */
export function hasTrueBounds(mesh: AbstractMesh): boolean {
  return !mesh.doNotSyncBoundingInfo && !mesh.alwaysSelectAsActiveMesh;
}

/** What is known about a mesh. Times are numbers of surveys. */
export class MeshRecord {
  casting: boolean | undefined = undefined;
  standIn: Mesh | undefined = undefined;
  /** The number of the figure that its stand-in spares. */
  figure = 0;
  /** How many meshes it stands in for. */
  standsInFor = 0;
  wasVisible = true;
  /** Whether its materials take their lights from us rather than from Babylon. */
  adopted = false;
  activeAt = -1;
  receivesAt = -1;
  drawnAt = -1;
  /** The figure that it belonged to when it last received. */
  receivesAs = 0;
}

/** The settings and state of each mesh, kept without holding on to disposed ones. */
export class MeshRecords {
  private records = new WeakMap<AbstractMesh, MeshRecord>();
  private readonly figures = new WeakMap<Node, number>();
  private figureCount = 0;

  get(mesh: AbstractMesh): MeshRecord {
    let record = this.records.get(mesh);
    if (!record) this.records.set(mesh, (record = new MeshRecord()));
    return record;
  }

  setStandIn(mesh: AbstractMesh, standIn: Mesh | undefined, figure: Node): void {
    const record = this.get(mesh);
    if (record.standIn) {
      const old = this.get(record.standIn);
      if (--old.standsInFor === 0) record.standIn.isVisible = old.wasVisible;
    }
    record.standIn = standIn;
    record.figure = 0;
    if (!standIn) return;
    const added = this.get(standIn);
    if (added.standsInFor++ === 0) added.wasVisible = standIn.isVisible;
    standIn.isVisible = false;
    // Numbers fill the 16 bits that a pixel has for them, then come round again.
    record.figure = this.figures.get(figure) ?? (this.figureCount++ % 0xffff) + 1;
    this.figures.set(figure, record.figure);
  }

  /** Shows the stand-ins among `meshes` again, and forgets every mesh, those that are out of the scene too. */
  clear(meshes: AbstractMesh[]): void {
    for (const mesh of meshes) {
      const { standsInFor, wasVisible } = this.get(mesh);
      if (standsInFor > 0) mesh.isVisible = wasVisible;
    }
    this.records = new WeakMap();
  }

  /** The number of the nearest figure that contains the node, or 0. */
  findFigure(node: Node | null): number {
    for (; node && this.figureCount > 0; node = node.parent) {
      const figure = this.figures.get(node);
      if (figure) return figure;
    }
    return 0;
  }
}
