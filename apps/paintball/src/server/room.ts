import { randomInt } from 'node:crypto';
import { Room, logger, type AuthContext, type Client } from '@colyseus/core';
import { EngineError } from '@engine/math';
import { cleanName } from '../net/names';
import { Reader, Writer, malformed } from '../net/wire/bytes';
import { CHANNEL, DOWN, RECONNECT_SECONDS, UP, type RoomRequest, type Welcome } from '../net/wire/messages';
import { Lineup } from '../sim/bots/lineup';
import { Match } from '../sim/match/match';
import { TICK_RATE } from '../sim/match/rules';
import type { RoomRegistry, RegisteredRoom } from './room-registry';
import { LevelUpload } from './level-upload';
import { Connection } from './connection';
import { Participant, MatchHost } from './match-host';
import { checkProtocol, readRoomRequest } from './request';

/** A room that has fallen further behind than this skips the time, so that one stall does not cause the next. */
const MOST_CATCH_UP_TICKS = 15;

type Options = Record<string, unknown>;

interface Member {
  participant: Participant;
  connection: Connection;
  /** The host has the level already, and so has whoever was once ready. */
  hasLevel: boolean;
}

/** A match as a Colyseus room: its arena, its connections and its clock. */
export class PaintballRoom extends Room implements RegisteredRoom {
  private registry!: RoomRegistry;
  private request!: RoomRequest;
  private preparation: Promise<void> | undefined;
  private matchHost: MatchHost | undefined;
  private readonly members = new Map<string, Member>();
  /** Present while the room waits for its host's level. */
  private upload: LevelUpload | undefined;
  private level: Uint8Array = new Uint8Array();
  private owedTicks = 0;
  private heardAt = performance.now();
  /** Set once the room is closing. */
  private farewell = '';

  get isPlaying(): boolean {
    return this.matchHost !== undefined && this.matchHost.lineup.match.state.phase !== 'over';
  }

  get people(): number {
    return this.members.size;
  }

  static override async onAuth(_token: string, options: Options, { ip }: AuthContext): Promise<boolean> {
    checkProtocol(options);
    // These options go on to onCreate, which has no other way to learn who is asking.
    options.address = String(ip);
    return true;
  }

  override onCreate(options: Options): void {
    this.patchRate = 0;
    this.registry = (options.registry as () => RoomRegistry)();
    this.request = readRoomRequest(options);
    this.registry.admit(this, this.request, String(options.address));
    this.maxClients = 2 * this.request.teamSize;
    this.listing.publicAddress = this.registry.publicAddress;
    this.onMessage(CHANNEL, (client, message: Uint8Array) => this.receive(client, message));
    this.setSimulationInterval((milliseconds) => this.advance(milliseconds), 1000 / TICK_RATE);
    this.clock.setInterval(() => this.sweep(), 1000);
    if (this.request.mazeSeed === null) this.upload = new LevelUpload();
  }

  override onJoin(client: Client, options: Options): void {
    const connection = new Connection(client, this.registry.limits);
    const member: Member = {
      participant: new Participant(cleanName(options.name), (message) => member.connection.send(message)),
      connection,
      hasLevel: false,
    };
    this.members.set(client.sessionId, member);
    // Not in onCreate: a room that nobody enters should cost no bake.
    if (this.request.mazeSeed !== null) this.preparation ??= this.prepare(this.request.mazeSeed);
    this.welcome(member);
  }

  override async onLeave(client: Client, consented: boolean): Promise<void> {
    const member = this.members.get(client.sessionId);
    if (!member) return;
    if (!consented && !member.connection.dismissed && member.participant.slot >= 0) {
      this.matchHost?.suspend(member.participant);
      try {
        member.connection = new Connection(
          await this.allowReconnection(client, RECONNECT_SECONDS),
          this.registry.limits,
        );
        member.hasLevel = true;
        return this.welcome(member);
      } catch {
        // They did not come back in time.
      }
    }
    this.members.delete(client.sessionId);
    this.matchHost?.remove(member.participant);
    if (this.upload && member.hasLevel) this.close('The host left before the level had arrived.');
  }

  /** A client may find its connection dead before we do. Cutting our end lets its next try succeed. */
  override checkReconnectionToken(token: string): string {
    const stale = this.clients.find(({ reconnectionToken }) => reconnectionToken === token);
    if (stale) this.members.get(stale.sessionId)?.connection.drop();
    return super.checkReconnectionToken(token);
  }

  override onBeforeShutdown(): void {
    this.close('The server has stopped. Make a new room when it is back.');
  }

  override onDispose(): void {
    this.farewell ||= 'The room has closed.';
    this.registry.rooms.delete(this);
  }

  private async prepare(source: number | Uint8Array): Promise<void> {
    const { request, registry } = this;
    try {
      const builder = typeof source === 'number' ? registry.builders.maze : registry.builders.level;
      const { arena, navigation } = await builder.bake({ source, night: request.night }, () => !this.farewell);
      this.matchHost = new MatchHost(
        new Lineup(new Match(arena, { ...request, seed: randomInt(2 ** 31) }), navigation, request),
      );
      for (const member of this.members.values()) this.welcome(member);
    } catch (error) {
      this.fail(error);
    }
  }

  private welcome({ connection, hasLevel }: Member): void {
    if (!this.matchHost) return;
    const { mode, night, mazeSeed } = this.request;
    const { seed, arena } = this.matchHost.lineup.match;
    const welcome: Welcome = { mode, night, mazeSeed, seed, bounds: arena.bounds, spawns: arena.spawns };
    const writer = new Writer().int(DOWN.welcome).text(JSON.stringify(welcome));
    connection.send((hasLevel ? writer : writer.raw(this.level)).finish());
  }

  private receive(client: Client, message: Uint8Array): void {
    const member = this.members.get(client.sessionId);
    if (!member) return;
    this.heardAt = performance.now();
    try {
      const reader = new Reader(message);
      const kind = reader.int();
      if (this.matchHost) this.matchHost.receive(member.participant, kind, reader);
      else if (kind === UP.level && this.upload && client === this.clients[0])
        this.takeLevel(member, this.upload.add(reader));
      else throw malformed('the room is not ready for it');
    } catch (error) {
      if (error instanceof EngineError) member.connection.dismiss(error.message);
      else this.fail(error);
    }
  }

  private takeLevel(host: Member, level: Uint8Array | undefined): void {
    host.hasLevel = true;
    if (!level) return;
    this.upload = undefined;
    this.level = level;
    this.preparation = this.prepare(level);
  }

  private advance(milliseconds: number): void {
    const { matchHost, registry } = this;
    if (!matchHost || this.farewell) return;
    this.owedTicks += (Math.max(0, milliseconds) * TICK_RATE) / 1000;
    const due = Math.floor(this.owedTicks);
    const run = Math.min(due, MOST_CATCH_UP_TICKS);
    this.owedTicks -= due;
    registry.ticks.run += run;
    registry.ticks.skipped += due - run;
    try {
      for (let i = 0; i < run; i++) matchHost.step();
    } catch (error) {
      this.fail(error);
    }
  }

  private sweep(): void {
    const { idleSeconds, loadingSeconds } = this.registry.limits;
    const now = performance.now();
    if (now - this.heardAt > idleSeconds * 1000) this.close('The room was closed because nobody was playing.');
    for (const { participant, connection } of this.members.values()) {
      if (participant.slot < 0 && now - connection.openedAt > loadingSeconds * 1000)
        connection.dismiss('The arena took too long to load. Try again.');
    }
  }

  /** A fault in one room ends that room alone. */
  private fail(error: unknown): void {
    if (!(error instanceof EngineError) || error.code === 'BAKE_FAILED')
      logger.error(`Room ${this.roomId} failed:`, error);
    this.close(error instanceof EngineError ? error.message : 'The room failed on the server. Make a new one.');
  }

  private close(reason: string): void {
    if (this.farewell) return;
    this.farewell = reason;
    for (const { connection } of this.members.values()) connection.dismiss(reason);
    void this.disconnect();
  }
}
