import type { BoundingInfo } from '@babylonjs/core/Culling/boundingInfo.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { ISmartArrayLike } from '@babylonjs/core/Misc/smartArray.js';
import type { PvsView } from '../query/view';

/**
 * A stretch of a submesh's triangles, which only the camera is given. It borrows the submesh's material and compiled
 * state, so that the mesh's own list stays as it is for shadow maps, mirrors and picking.
 */
class Run extends SubMesh {
  private readonly source: SubMesh;

  constructor(source: SubMesh) {
    const { materialIndex, verticesStart, verticesCount } = source;
    super(materialIndex, verticesStart, verticesCount, 0, 0, source.getMesh(), undefined, false, false);
    this.source = source;
    this._id = source._id;
  }

  override getBoundingInfo(): BoundingInfo {
    return this.source.getBoundingInfo();
  }

  override getMaterial(useDefault?: boolean, passId?: number): ReturnType<SubMesh['getMaterial']> {
    return this.source.getMaterial(useDefault, passId);
  }

  override _getDrawWrapper(passId?: number, create?: boolean): ReturnType<SubMesh['_getDrawWrapper']> {
    return this.source._getDrawWrapper(passId, create);
  }
}

/** A submesh whose triangles lie chunk after chunk, so that neighbouring chunks are drawn in one call. */
export class ChunkedSubMesh {
  private readonly source: SubMesh;
  private readonly firstChunk: number;
  /** Where each chunk's indices start, and where the last one's end. */
  private readonly starts: number[];
  private readonly runs: Run[] = [];

  constructor(source: SubMesh, firstChunk: number, starts: number[]) {
    this.source = source;
    this.firstChunk = firstChunk;
    this.starts = starts;
  }

  /** Adds at most `most` runs that hold the visible chunks. To keep to that, it draws the shortest gaps as well. */
  list(view: PvsView, most: number, out: ISmartArrayLike<SubMesh>): void {
    // Lines and points have index buffers of their own, made for the whole submesh.
    if (this.source.getMaterial()?.fillMode) {
      out.data[out.length++] = this.source;
      return;
    }
    let count = this.findRuns(view, 0, most);
    for (let gap = 96; count > most; gap += gap >> 1) count = this.findRuns(view, gap, most);
    for (let i = 0; i < count; i++) out.data[out.length++] = this.runs[i];
  }

  /** Gives up, with a count over `most`, where there are too many. */
  private findRuns(view: PvsView, widestGap: number, most: number): number {
    const { starts, runs } = this;
    let count = 0;
    let end = 0;
    for (let i = 0; i + 1 < starts.length; i++) {
      if (!view.isChunkVisible(this.firstChunk + i)) continue;
      if (count === 0 || starts[i] - end > widestGap) {
        if (++count > most) break;
        (runs[count - 1] ??= new Run(this.source)).indexStart = starts[i];
      }
      end = starts[i + 1];
      runs[count - 1].indexCount = end - runs[count - 1].indexStart;
    }
    return count;
  }
}
