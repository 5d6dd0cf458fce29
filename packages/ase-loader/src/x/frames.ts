import { createMat4, type Mat4Like } from '@engine/math';
import { warnOfSingularMatrix } from '../read/hierarchy';
import { isUsableNumber } from '../read/limits';
import { quote, type Report } from '../read/report';
import { isSingular, product } from '../scene/affine';
import type { NodeData } from '../scene/types';
import { toWorldMatrix } from '../scene/z-up';
import { readMatrix } from './axes';
import type { NamedObjects } from './names';
import type { XObject } from './tree';

/** The nodes of one copy of a frame and its descendants, by name. A skin in that copy bends with that copy's bones. */
export interface FrameCopy {
  nodes: Map<string, number>;
  outer: FrameCopy | undefined;
}

const UNREAD = ['patchmesh', 'patchmesh9', 'compressedanimationset'];

/** Whether skipping this object, which is no frame, loses something that shows. */
function hidesGeometry({ type, children }: XObject): boolean {
  if (type === 'file' || type === 'animation') return false;
  return UNREAD.includes(type) || children.some((child) => child.type === 'frame' || child.type === 'mesh');
}

/** Turns a file's frames into nodes. A frame with one mesh carries it; further meshes become its children. */
export class Frames {
  readonly nodes: NodeData[] = [];
  /** Where each mesh is shown. */
  readonly meshes: { node: number; object: XObject; copy: FrameCopy }[] = [];
  /** Every node of each name: a frame that others refer to is there once for each reference. */
  private readonly nodesByName = new Map<string, number[]>();
  private readonly placed = new Set<XObject>();
  private readonly ancestors = new Set<XObject>();
  private readonly contents = new Map<XObject, XObject[]>();

  constructor(
    root: XObject,
    private readonly named: NamedObjects,
    private readonly scale: number,
    private readonly report: Report,
  ) {
    const referenced = new Set<XObject>();
    const findReferences = (object: XObject): void => {
      if (object.type === 'frame') for (const child of this.contentOf(object)) referenced.add(child);
      else if (hidesGeometry(object)) {
        const remedy = 'Export it with plain meshes and keys, or check it for damage.';
        report.warn('NOT_READ', object.offset, `A ${quote(object.type)} object is not read. ${remedy}`);
      }
      object.children.forEach(findReferences);
    };
    findReferences(root);
    const file: FrameCopy = { nodes: new Map(), outer: undefined };
    // What a frame refers to shows only there, unless frames refer to each other in a circle that nothing else reaches.
    for (const object of root.children) {
      if (referenced.has(object)) continue;
      if (object.type === 'frame') this.addFrame(object, -1, file);
      else if (object.type === 'mesh') this.addNode(object, -1, createMat4(), file, object);
    }
    for (const object of root.children) {
      if (object.type === 'frame' && !this.placed.has(object)) this.addFrame(object, -1, file);
    }
  }

  /** The nodes that keys for a frame of this name move. A file without frames or meshes gets a reference for each name. */
  findAnimated(name: string, offset: number): number[] | undefined {
    if (!this.nodesByName.has(name) && (this.nodes[0]?.kind ?? 'reference') === 'reference') {
      this.nodesByName.set(name, [this.nodes.length]);
      const node: NodeData = { name, kind: 'reference', parent: -1, worldMatrix: [...createMat4()] };
      this.report.limit('nodes', this.nodes.push(node), offset);
    }
    return this.nodesByName.get(name);
  }

  /** The node that a skin in `copy` means by a bone's name. */
  findBone(name: string, copy: FrameCopy | undefined): number | undefined {
    if (!copy) return this.nodesByName.get(name)?.[0];
    return copy.nodes.get(name) ?? this.findBone(name, copy.outer);
  }

  private contentOf(frame: XObject): XObject[] {
    const content =
      this.contents.get(frame) ??
      frame.children.flatMap((child) => {
        const found = this.named.resolve(child, 'mesh', 'frame', 'frametransformmatrix');
        if (!found && !this.named.resolve(child, 'material', 'animation', 'animationset'))
          this.report.warn(
            'BAD_INDEX',
            child.offset,
            `There is no mesh or frame ${quote(child.name)}. It was left out.`,
          );
        return found ?? [];
      });
    this.contents.set(frame, content);
    return content;
  }

  private addFrame(frame: XObject, parent: number, copy: FrameCopy): void {
    const content = this.contentOf(frame);
    const world = this.findWorld(frame, content, this.nodes[parent]?.worldMatrix ?? createMat4());
    const meshes = content.filter(({ type }) => type === 'mesh');
    const index = this.addNode(frame, parent, world, copy, meshes.length === 1 ? meshes[0] : undefined);
    if (meshes.length > 1) for (const mesh of meshes) this.addNode(mesh, index, world, copy, mesh);
    this.placed.add(frame);
    this.report.limit('hierarchyDepth', this.ancestors.add(frame).size, frame.offset);
    // Each copy of a frame looks through all that it holds, which references can multiply.
    this.report.addToTotal('computedKeys', content.length, frame.offset);
    const own = new Set(frame.children);
    for (const child of content.filter(({ type }) => type === 'frame')) {
      if (!this.ancestors.has(child))
        this.addFrame(child, index, own.has(child) ? copy : { nodes: new Map(), outer: copy });
      else this.report.warn('BAD_PARENT', frame.offset, `${quote(child.name)} holds itself. That copy was left out.`);
    }
    this.ancestors.delete(frame);
  }

  private addNode(object: XObject, parent: number, world: Mat4Like, copy: FrameCopy, mesh?: XObject): number {
    const name = object.name || (mesh?.name ?? '');
    const node =
      this.nodes.push({ name, kind: mesh ? 'mesh' : 'helper', parent, worldMatrix: toWorldMatrix(world, 1) }) - 1;
    this.report.limit('nodes', this.nodes.length, object.offset);
    if (mesh) this.meshes.push({ node, object: mesh, copy });
    if (object.type !== 'frame') return node;
    if (!copy.nodes.has(name)) {
      copy.nodes.set(name, node);
      if (!this.nodesByName.get(name)?.push(node)) this.nodesByName.set(name, [node]);
    }
    return node;
  }

  private findWorld(frame: XObject, content: XObject[], parentWorld: Mat4Like): Mat4Like {
    const matrix = content.find(({ type }) => type === 'frametransformmatrix');
    if (!matrix) return parentWorld;
    const world = product(parentWorld, readMatrix(matrix.numbers, 0, this.scale));
    if (!isSingular(world) && world.every(isUsableNumber)) return world;
    warnOfSingularMatrix(frame.name, matrix.offset, this.report);
    return parentWorld;
  }
}
