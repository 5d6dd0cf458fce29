// What a view needs of a renderer. Vertices have the layout of mesh/vertex-list.ts, in cells from the field's origin.

/** A mesh over arrays that the view keeps writing to. */
export interface HostMesh<Mesh> {
  readonly mesh: Mesh;
  /** Sends some floats of the vertices to the GPU again. */
  updateVertices(from: number, to: number): void;
  /** Sends the indices again, and draws the first `count`. */
  updateIndices(count: number): void;
  /** Says that it lies over the field, and no higher than this. */
  setHeight(cells: number): void;
  dispose(): void;
}

/** A small mesh that is drawn once for each of many matrices. */
export interface HostInstances<Mesh> {
  readonly mesh: Mesh;
  /** The array is the same from call to call, until it has to grow. */
  update(matrices: Float32Array, count: number): void;
  dispose(): void;
}

export interface Host<Mesh> {
  createMesh(name: string, vertices: Float32Array, indices: Uint16Array): HostMesh<Mesh>;
  createInstances(name: string, vertices: Float32Array, indices: Uint16Array): HostInstances<Mesh>;
}
