import { EngineError } from '@engine/math';
import { packFile, unpackFile } from '@engine/math/file';
import { tablesOf, wrapTables, type Pvs } from '../pvs';
import type { Tables } from '../tables';
import { findFault } from './find-fault';

const FORMAT = { kind: 'pvs', version: 1 };

/** The file keeps a plane as n · p + d = 0, and the tables as n · p = offset. */
function negateOffsets(tables: Tables): Tables {
  return { ...tables, planes: tables.planes.map((value, i) => (i % 4 === 3 ? -value : value)) };
}

/**
 * Turns a baked set into the bytes of a compressed file.
 * @example await writeFile('level.pvs', savePvs(pvs));
 */
export function savePvs(pvs: Pvs): Uint8Array<ArrayBuffer> {
  const arrays = { ...negateOffsets(tablesOf(pvs)) };
  return packFile(
    FORMAT,
    {
      meta: { tolerance: pvs.tolerance, ...(pvs.doors.length > 0 && { doors: pvs.doors }) },
      arrays,
      sourceHash: pvs.sourceHash,
    },
    { compress: true },
  );
}

/**
 * Opens what {@link savePvs} wrote, in this release or an earlier one.
 * Throws `FILE_FOREIGN`, `FILE_TRUNCATED`, `FILE_DAMAGED` or `FILE_TOO_NEW`.
 * @example const pvs = loadPvs(await (await fetch('level.pvs')).arrayBuffer());
 */
export function loadPvs(bytes: Uint8Array | ArrayBuffer): Pvs {
  const {
    meta,
    arrays,
    sourceHash = '',
  } = unpackFile<{ tolerance: number; doors?: string[] } | null, Tables>(FORMAT, bytes);
  const tolerance = meta?.tolerance ?? 0;
  const doors = meta?.doors ?? [];
  const fault = tolerance > 0 ? findFault(arrays, doors) : 'it has no tolerance';
  if (fault) throw new EngineError('FILE_DAMAGED', `The pvs file is damaged: ${fault}. Bake it again.`);
  return wrapTables(negateOffsets(arrays), tolerance, sourceHash, doors);
}

/** Whether some bytes start as a `pvs` file does, of any version, whole or not. The envelope has the kind at byte 8. */
export function startsAsPvs(start: Uint8Array): boolean {
  return /^.ENG.{4}pvs\0/s.test(String.fromCharCode(...start.subarray(0, 12)));
}
