import type { AcousticModel } from '../acoustic-model';
import { Point } from '../rays/point';
import { ANY } from '../rays/tree-ray';
import { RoomMeasure } from '../rooms/room-meter';
import { ROOM_REACH } from './listener-room';

/** Sounds within one cube of this many metres share a measurement, if they see where it was taken. */
const CELL = 3;
const ENTRIES = 2048;

class Entry extends RoomMeasure {
  readonly at = new Point().set(Infinity, 0, 0);
  changes = 0;
}

/** The rooms that sounds have lately been made in. Footsteps and shots come again and again from the same few. */
export class RoomCache {
  #model: AcousticModel;
  #entries: (Entry | undefined)[] = Array.from({ length: ENTRIES });

  constructor(model: AcousticModel) {
    this.#model = model;
  }

  /** Writes the room round `point`, unless that needs a new measurement and `mayMeasure` is false. Says whether it did. */
  read(point: Point, mayMeasure: boolean, out: RoomMeasure): boolean {
    const { changes, obstacles, rooms } = this.#model;
    const hash =
      Math.imul(Math.floor(point.x / CELL), 73856093) ^
      Math.imul(Math.floor(point.y / CELL), 19349663) ^
      Math.imul(Math.floor(point.z / CELL), 83492791);
    const entry = (this.#entries[hash & (ENTRIES - 1)] ??= new Entry());
    const isFresh =
      entry.at.distanceTo(point) < CELL &&
      !changes.isNear(entry.changes, point, point, 2 * ROOM_REACH) &&
      !obstacles.castAtLevel(point, entry.at, ANY);
    if (!isFresh && !mayMeasure) return false;
    if (!isFresh) rooms.measure(entry.at.copy(point), entry);
    entry.changes = changes.count;
    out.copy(entry);
    return true;
  }
}
