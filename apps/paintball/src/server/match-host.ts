import { Writer, malformed, type Reader } from '../net/wire/bytes';
import { FIELD_COUNT, packFields } from '../net/wire/fields';
import { MOST_INPUTS_IN_A_MESSAGE, UP, readInput } from '../net/wire/messages';
import { writeFrame, writeReceipt, type Frame } from '../net/wire/snapshot';
import type { Lineup } from '../sim/bots/lineup';
import type { GameEvent } from '../sim/match/events';
import type { Input } from '../sim/match/input';
import { SLOTS } from '../sim/match/rules';
import { InputQueue } from './input-queue';

/** A snapshot goes out after every second tick. */
const SNAPSHOT_TICKS = 2;

/** One person at a match, over any number of connections. */
export class Participant {
  /** -1 until they are first ready. */
  slot = -1;
  /** Whether the present connection has asked for snapshots. */
  ready = false;
  hasBaseline = false;
  queue = new InputQueue();

  /** `send` must copy the bytes if it keeps them. */
  constructor(
    readonly name: string,
    public send: (message: Uint8Array) => void,
  ) {}
}

/** Runs one match for its participants: takes their inputs and sends them snapshots. It knows no sockets and no clock. */
export class MatchHost {
  private readonly participants = new Set<Participant>();
  private readonly inputs = new Array<Input | null>(SLOTS).fill(null);
  /** The countdown waits for the first input, since a page may still be loading after it has its place. */
  private started = false;
  private steps = 0;
  private events: GameEvent[] = [];
  private fields = new Int32Array(FIELD_COUNT);
  private readonly sent = { fields: new Int32Array(FIELD_COUNT), round: 0, splats: 0, stains: 0, names: true };
  private readonly shared = new Writer();
  private readonly personal = new Writer();

  constructor(readonly lineup: Lineup) {}

  /** Acts on a participant's message, whose kind has been read. Throws `BAD_MESSAGE` at one that our client would not send. */
  receive(participant: Participant, kind: number, reader: Reader): void {
    const { match } = this.lineup;
    if (kind === UP.ready && !participant.ready) this.seat(participant);
    else if (kind === UP.inputs && participant.ready) {
      const shownTick = reader.int();
      const count = reader.count(MOST_INPUTS_IN_A_MESSAGE);
      for (let i = 0; i < count; i++) participant.queue.push(readInput(reader), shownTick - (count - 1 - i));
      this.started = true;
    } else if (kind === UP.rematch) {
      if (participant.ready && match.state.phase === 'over') match.rematch();
    } else throw malformed(`kind ${kind} is not expected now`);
    if (reader.left > 0) throw malformed('it is too long');
  }

  /** Notes that a participant's connection is gone. Their player stands where it is. */
  suspend(participant: Participant): void {
    participant.ready = participant.hasBaseline = false;
    participant.queue = new InputQueue();
  }

  /** Gives a participant's place to a bot. */
  remove(participant: Participant): void {
    if (!this.participants.delete(participant)) return;
    this.lineup.unseat(participant.slot);
    this.sent.names = false;
  }

  /** Runs a tick. */
  step(): void {
    const { lineup, inputs } = this;
    if (this.started) {
      for (const { slot, queue } of this.participants) inputs[slot] = queue.take(lineup.match.tick + 1);
      lineup.step(inputs);
      // Clients fly the balls themselves, and find their own impacts.
      for (const event of lineup.match.events) if (event.type !== 'impact') this.events.push(event);
    }
    if (++this.steps % SNAPSHOT_TICKS === 0) this.broadcast();
  }

  private seat(participant: Participant): void {
    if (participant.slot < 0) participant.slot = this.lineup.seat(participant.name);
    if (participant.slot < 0) throw malformed('there is no place left');
    this.participants.add(participant);
    participant.ready = true;
    this.sent.names = false;
  }

  private broadcast(): void {
    const { sent, fields } = this;
    const { state, tick } = this.lineup.match;
    if (sent.round !== state.round) sent.splats = sent.stains = 0;
    packFields(state, fields);
    const names = (): string[] => state.players.map(({ name }) => name);
    const frame: Frame = {
      tick,
      whole: false,
      fields,
      names: sent.names ? [] : names(),
      events: this.events,
      splats: state.splats.slice(sent.splats),
      stains: state.stains.slice(sent.stains),
    };
    const changes = writeFrame(this.shared.reset(), frame, sent.fields).finish();

    for (const participant of this.participants) {
      if (!participant.ready) continue;
      const { slot, queue } = participant;
      const { position, velocity } = state.players[slot];
      const writer = writeReceipt(participant.hasBaseline ? this.personal.reset() : new Writer(), {
        slot,
        done: queue.done,
        waiting: queue.length,
        position,
        velocity,
      });
      if (participant.hasBaseline) writer.raw(changes);
      else
        writeFrame(
          writer,
          { ...frame, whole: true, names: names(), events: [], splats: state.splats, stains: state.stains },
          sent.fields,
        );
      participant.hasBaseline = true;
      participant.send(writer.finish());
    }
    this.fields = sent.fields;
    Object.assign(sent, {
      fields,
      round: state.round,
      splats: state.splats.length,
      stains: state.stains.length,
      names: true,
    });
    this.events = [];
  }
}
