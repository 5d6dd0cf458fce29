// A camera or spotlight has no rotation keys: it looks at its target, and rolls. 3ds Max writes the keys of what hangs on
// one as if it had them, so they are worked out here. assimp leaves the aim out, and misplaces such children.
import { createMat4, createQuat, createVec3, lengthVec3, multiplyQuat, quatFromAxisAngle } from '@engine/math';
import { sampleTrack } from '../animation/sample';
import { createTrack } from '../animation/tracks';
import type { Track } from '../animation/types';
import { resolveKeys } from '../controllers/keys';
import { lookAt } from '../controllers/motion';
import type { Clock, KeyList } from '../controllers/types';
import type { Report } from '../read/report';
import { Rows } from '../read/rows';
import { decomposeAffine, product } from '../scene/affine';
import { turnBetween } from '../scene/rotations';
import { TO_Z_UP } from '../scene/z-up';
import type { KeyframerNode } from './keyframer';

const BACK = createVec3(0, 0, 1);

/** A rotation key at every frame, for a node that shares its parent with its target. */
export function aimAtTarget(node: KeyframerNode, target: KeyframerNode, clock: Clock, report: Report): KeyList {
  const tracks = [node.keys.position, target.keys.position, node.roll].map((list) => toTrack(list, clock, report));
  const lastFrame = Math.ceil(Math.max(0, ...tracks.map(({ times }) => times[times.length - 1])));
  report.addToTotal('computedKeys', lastFrame, node.offset);
  const rows = new Rows(Float64Array, 5);
  for (let frame = 0; frame <= lastFrame; frame++) {
    const [eye, aim, [degrees]] = tracks.map((track) => sampleTrack(track, frame));
    const { rotation } = decomposeAffine(product(TO_Z_UP, lookAt(toYUp(eye), toYUp(aim))));
    multiplyQuat(rotation, quatFromAxisAngle(BACK, (-degrees * Math.PI) / 180, createQuat()), rotation);
    const turn = turnBetween(createQuat(), rotation);
    const at = rows.add(frame);
    rows.data.set([frame * clock.ticksPerFrame, turn.x, turn.y, turn.z, -lengthVec3(turn)], at);
  }
  return { curve: 'linear', rows };
}

/** Three numbers a key, timed in frames. */
function toTrack(list: KeyList | undefined, clock: Clock, report: Report): Track {
  if (!list) return createTrack(0, 'position', [0], [0, 0, 0]);
  const { data, width, count } = resolveKeys(list, 'position', clock, report);
  const frames = Array.from({ length: count }, (_, key) => data[key * width] / clock.ticksPerFrame);
  return createTrack(
    0,
    'position',
    frames,
    frames.flatMap((_, key) => [...data.subarray(key * width + 1, key * width + 4)]),
  );
}

function toYUp([x, y, z]: Float32Array): Float64Array {
  const place = createMat4();
  place.set([x, z, -y], 12);
  return place;
}
