import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { DrawnMesh, MeshSnapshot } from '@engine/scene-reader';
import { FrameList } from '../frame-list';
import type { Caster } from './caster';
import type { TriangleRun } from './triangle-run';

/** A figure's number must fit the lowest byte of a depth. After this many, the numbers come round again. */
const MOST_FIGURES = 255;

/** What is known about a mesh. Times are numbers of surveys. */
export class MeshRecord {
  /** What `setCasting` said. */
  casting: boolean | undefined = undefined;
  standIn: Mesh | undefined = undefined;
  /** The number of the figure that its stand-in spares. A figure is a mesh or model that has a stand-in. */
  figure = 0;
  /** How many meshes it stands in for. */
  standsInFor = 0;
  wasVisible = true;

  /** Whether its materials take their lights from the light loop rather than from Babylon. */
  hasLoop = false;
  /** Its one material and the materials' version, when `hasLoop` was last worked out. */
  checkedMaterial: Material | null = null;
  checkedVersion = -1;
  lightsCheckedAt = -1;
  /** How often lights had gone back to Babylon when its own were last set afresh. */
  returns = 0;
  /** Whether one of its materials lights by the inverse square law, and so takes no notice of a light's range. */
  ignoresRange = false;
  /** Whether it has been seen to have no shader left from before there were volumes. */
  readsMasks = false;

  drawn: DrawnMesh | undefined = undefined;
  snapshot: MeshSnapshot | undefined = undefined;
  /** The record of the mesh that holds its geometry: itself, or an instance's source. */
  shared: MeshRecord = this;
  /** Whether it is among those that are shown or cast. */
  isSeen = false;
  receives = false;
  /** The figure that it belongs to. */
  receivesAs = 0;
  /** For stencil volumes: when the camera last had it, when it was last listed for a mask's depth, and its runs. */
  activeAt = -1;
  readonly runs: (TriangleRun | undefined)[] = [];
  listedAt = -1;

  readonly casters = new FrameList<Caster>();
  /** Whether `casters` holds, and the choices from which it was made. */
  isListed = false;
  listedChoice: boolean | undefined = undefined;
  listedStandIn: DrawnMesh | undefined = undefined;

  constructor(readonly mesh: AbstractMesh) {}
}

/** The settings and state of each mesh, kept without holding on to disposed ones. */
export class MeshRecords {
  /** Whether any mesh has had a stand-in. */
  hasFigures = false;
  /** Goes up when what was said of one mesh may concern others. */
  version = 0;
  private records = new WeakMap<AbstractMesh, MeshRecord>();
  private readonly figures = new WeakMap<Node, number>();
  private figureCount = 0;

  get(mesh: AbstractMesh): MeshRecord {
    let record = this.records.get(mesh);
    if (!record) this.records.set(mesh, (record = new MeshRecord(mesh)));
    return record;
  }

  setCasting(mesh: AbstractMesh, casting: boolean | undefined): void {
    const record = this.get(mesh);
    if (casting === record.casting) return;
    record.casting = casting;
    record.snapshot?.drop();
    if (mesh.hasInstances) this.version++;
  }

  setStandIn(mesh: AbstractMesh, standIn: Mesh | undefined, figure: Node): void {
    this.version++;
    const record = this.get(mesh);
    if (record.standIn) {
      const old = this.get(record.standIn);
      if (--old.standsInFor === 0) record.standIn.isVisible = old.wasVisible;
    }
    record.standIn = standIn;
    record.figure = 0;
    record.isListed = false;
    if (!standIn) return;
    const added = this.get(standIn);
    if (added.standsInFor++ === 0) added.wasVisible = standIn.isVisible;
    standIn.isVisible = false;
    record.figure = this.figures.get(figure) ?? (this.figureCount++ % MOST_FIGURES) + 1;
    this.figures.set(figure, record.figure);
    this.hasFigures = true;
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
    for (; node && this.hasFigures; node = node.parent) {
      const figure = this.figures.get(node);
      if (figure) return figure;
    }
    return 0;
  }
}
