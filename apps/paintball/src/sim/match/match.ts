import type { Spawn } from '@engine/bsp';
import { copyVec3, normalizeVec3, subtractVec3, type Vec3Like } from '@engine/math';
import { randomOf } from '../stateless-random';
import { turn } from '../heading';
import { Turf } from '../paint/turf';
import { controlPlayer, type Surroundings } from './control';
import { createEvent, type GameEvent } from './events';
import { lightFlare, stepFlares } from './flares';
import { BALL_SECONDS, flyBall, launchBall } from './flight';
import { Hitboxes, LEVEL, NOTHING } from './hitboxes';
import { cleanInput, createInput, holdStill, type Input } from './input';
import {
  COUNTDOWN_TICKS,
  MAX_LAG_TICKS,
  OUT_TICKS,
  SHIELD_TICKS,
  SLOTS,
  SOAK_LIMIT,
  TICK_RATE,
  USUAL_MATCH,
  WEAPONS,
  type Mode,
} from './rules';
import type { MatchArena } from './match-arena';
import { copyInto, createMatchState, createPlayer, vector, type Ball, type MatchState, type Player } from './state';

/** What decides a match, besides its arena and its inputs. */
export interface MatchOptions {
  mode: Mode;
  /** @defaultValue 1 */
  seed?: number;
  /** @defaultValue 180 */
  seconds?: number;
}

/** A player this far under the arena has fallen off it. */
const FALL_DEPTH = 12;

/** The rules of the game. It steps at a fixed rate, and the same options and inputs always give the same match. */
export class Match implements Surroundings {
  readonly state: MatchState;
  readonly turf: Turf;
  readonly mode: Mode;
  readonly seed: number;
  /** What happened in the last tick. */
  readonly events: GameEvent[] = [];
  /** Ticks stepped, over all rounds. */
  tick = 0;

  private readonly hitboxes: Hitboxes;
  private readonly playTicks: number;
  private ticksLeft = 0;
  private lastId = 0;
  /** Comings and goings between ticks, which the next tick reports. */
  private readonly news: GameEvent[] = [];
  private readonly input = createInput();
  /** Everyone's feet over the last ticks, in a ring. */
  private readonly past: Vec3Like[][];

  constructor(
    readonly arena: MatchArena,
    { mode, seed = 1, seconds = USUAL_MATCH.seconds }: MatchOptions,
  ) {
    this.mode = mode;
    this.seed = seed;
    this.playTicks = mode === 'free' ? Infinity : Math.round(seconds * TICK_RATE);
    this.state = createMatchState(mode);
    this.hitboxes = new Hitboxes(arena.bsp);
    this.turf = new Turf(arena);
    this.past = Array.from({ length: MAX_LAG_TICKS + 1 }, () => Array.from({ length: SLOTS }, () => vector()));
    this.rematch();
  }

  /** Puts a person or a bot in a slot. They start from base, and take over the slot's tally and stains. */
  join(slot: number, name: string, bot: boolean): void {
    const player = this.state.players[slot];
    player.active = true;
    player.name = name;
    player.bot = bot;
    this.respawn(player);
    if (!bot) this.news.push(createEvent('join', slot, player.position));
  }

  /** Empties a slot. */
  leave(slot: number): void {
    const player = this.state.players[slot];
    player.active = false;
    if (!player.bot) this.news.push(createEvent('leave', slot, player.position));
  }

  /** Starts a new round on a clean arena, with the same players. */
  rematch(): void {
    const { state } = this;
    state.round++;
    state.winner = -1;
    state.score.fill(0);
    state.balls.length = state.flares.length = state.splats.length = state.stains.length = 0;
    this.turf.clear();
    state.phase = this.mode === 'free' ? 'playing' : 'countdown';
    this.ticksLeft = this.mode === 'free' ? Infinity : COUNTDOWN_TICKS;
    state.timeLeft = this.ticksLeft / TICK_RATE;
    for (const player of state.players) {
      const { active, name, bot, weapon } = player;
      copyInto({ ...createPlayer(player.slot), active, name, bot, weapon }, player);
      this.respawn(player);
    }
  }

  /** Puts a player at a place, at rest. */
  place(player: Player, { position, yaw }: Spawn): void {
    copyVec3(position, player.position);
    for (const feet of this.past) copyVec3(position, feet[player.slot]);
    player.velocity.x = player.velocity.y = player.velocity.z = player.pitch = 0;
    player.yaw = yaw;
  }

  /** Runs one tick, with an input for each slot. A player whose input is null waits for it, and does not move. */
  step(inputs: readonly (Input | null)[]): void {
    this.tick++;
    this.events.length = 0;
    if (this.news.length > 0) this.events.push(...this.news.splice(0));
    for (const player of this.state.players) if (player.active) this.stepPlayer(player, inputs[player.slot]);
    this.stepBalls();
    stepFlares(this.hitboxes, this.state, this.events);
    this.stepClock();
  }

  private stepPlayer(player: Player, given: Input | null): void {
    const { state, events, input } = this;
    if (player.shieldTicks > 0) player.shieldTicks--;
    if ((player.outTicks > 0 && --player.outTicks === 0) || player.position.y < this.arena.bounds.min.y - FALL_DEPTH) {
      this.respawn(player);
      events.push(createEvent('respawn', player.slot, player.position));
    }
    if (given) {
      cleanInput(given, input);
      if (state.phase !== 'playing' || player.outTicks > 0) holdStill(input);
      const first = events.length;
      controlPlayer(this, player, input, events);
      for (let i = first; i < events.length; i++) {
        if (events[i].type === 'throw') lightFlare(state.flares, events[i], ++this.lastId);
        if (events[i].type !== 'shot') continue;
        const ball = launchBall(events[i], ++this.lastId);
        ball.lag = input.lag;
        state.balls.push(ball);
      }
    }
    copyVec3(player.position, this.past[this.tick % this.past.length][player.slot]);
  }

  private respawn(player: Player): void {
    this.place(player, this.arena.spawns[player.team][player.slot >> 1]);
    player.soak = player.outTicks = player.reloadTicks = 0;
    player.shieldTicks = this.state.phase === 'playing' && this.mode !== 'free' ? SHIELD_TICKS : 0;
    WEAPONS.forEach(({ hopper }, weapon) => (player.ammo[weapon] = hopper));
  }

  private stepBalls(): void {
    const { balls, players } = this.state;
    let kept = 0;
    for (const ball of balls) {
      const feet = this.past[(this.tick - ball.lag + this.past.length) % this.past.length];
      for (let slot = 1 - ball.team; slot < SLOTS; slot += 2) this.hitboxes.place(players[slot], feet[slot]);
      const met = flyBall(this.hitboxes, ball);
      if (met === LEVEL) this.paintLevel(ball);
      else if (met !== NOTHING) this.paintPlayer(ball, players[met], feet[met]);
      else if (ball.age < BALL_SECONDS) balls[kept++] = ball;
    }
    balls.length = kept;
  }

  private paintLevel({ id, owner, team, weapon, position }: Ball): void {
    const { state, turf } = this;
    const { normal } = this.hitboxes.hit;
    this.events.push(createEvent('impact', owner, position, normal, weapon));
    const radius = WEAPONS[weapon].splatRadius * (0.85 + 0.3 * randomOf(this.seed, SLOTS, id));
    const splat = { position: vector(position), normal: vector(normal), radius, team };
    state.splats.push(splat);
    state.players[owner].painted += turf.paint(splat);
    if (this.mode === 'classic') return;
    state.score[0] = turf.area[0];
    state.score[1] = turf.area[1];
  }

  private paintPlayer({ owner, team, weapon, position, velocity }: Ball, victim: Player, feet: Vec3Like): void {
    const { state, events } = this;
    if (victim.shieldTicks > 0) return;
    const { soak, splatRadius } = WEAPONS[weapon];
    const direction = normalizeVec3(velocity, vector());
    events.push(createEvent('hit', owner, position, direction, weapon, victim.slot));
    const onBody = turn(-victim.yaw, subtractVec3(position, feet, vector()));
    state.stains.push({ player: victim.slot, position: onBody, radius: splatRadius / 3, team });
    state.players[owner].hits++;
    victim.taken++;
    victim.soak = Math.min(SOAK_LIMIT, victim.soak + soak);
    if (this.mode === 'classic') state.score[victim.team] += soak;
    if (victim.soak < SOAK_LIMIT) return;
    victim.outTicks = OUT_TICKS;
    victim.outs++;
    state.players[owner].tags++;
    events.push(createEvent('out', owner, victim.position, direction, weapon, victim.slot));
  }

  private stepClock(): void {
    const { state, events } = this;
    if (state.phase === 'over') return;
    if (state.phase === 'countdown' && this.ticksLeft % TICK_RATE === 0) events.push(createEvent('count'));
    if (--this.ticksLeft === 0 && state.phase === 'countdown') {
      state.phase = 'playing';
      this.ticksLeft = this.playTicks;
      events.push(createEvent('start'));
    } else if (this.ticksLeft === 0) {
      const lead = (state.score[0] - state.score[1]) * (this.mode === 'classic' ? -1 : 1);
      state.phase = 'over';
      state.winner = lead === 0 ? -1 : lead > 0 ? 0 : 1;
      state.balls.length = 0;
      // Everybody dances where they stand.
      for (const player of state.players) player.outTicks = player.shieldTicks = 0;
      events.push(createEvent('end'));
    }
    state.timeLeft = this.ticksLeft / TICK_RATE;
  }
}
