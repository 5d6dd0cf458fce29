import { addScaledVec3, distanceVec3, scaleVec3, setVec3, type Vec3Like } from '@engine/math';
import { createEvent, type EventType, type GameEvent } from '../../sim/match/events';
import type { Match } from '../../sim/match/match';
import { EARSHOT } from '../../sim/match/perception';
import { TICK, WEAPONS } from '../../sim/match/rules';
import { vector, type Ball } from '../../sim/match/state';
import { UP } from './points';
import type { Sight } from './sight';

/** An ear places a sound to within one of this many directions, and its distance to within this factor. */
const BEARINGS = 16;
const DISTANCE_FACTOR = 1.5;
/** News from further off is placed this high overhead, where a page plays no sound. */
const OUT_OF_EARSHOT = 1000;
/** The feed and the scores need these wherever they happen. */
const NEWS: ReadonlySet<EventType> = new Set(['out', 'join', 'leave']);
/** The balls of hidden players are looked for this often, at the place that they will have reached by the next look. */
const BALL_TICKS = 8;
/** Prints that wait to be seen. Beyond this the oldest are forgotten, as later ones will have covered them. */
const MOST_PRINTS = 200;
const PRINT_GROUP_METRES = 1.5;

/** Tells one player what happened, and of what happened out of their sight no more than they could hear or find. */
export class EventFilter {
  private readonly chosen: GameEvent[] = [];
  /** Balls that left a hidden player, and that this one has not been told of. */
  private unsentBalls: Ball[] = [];
  private prints: GameEvent[] = [];
  private readonly ahead = vector();
  private lastBallId = -1;
  private ballsDueAt = 0;
  private nextPrint = 0;
  private round = 0;

  constructor(
    private readonly match: Match,
    private readonly sight: Sight,
  ) {}

  /** Takes the events since the last snapshot. The list lasts until the next call. */
  choose(events: readonly GameEvent[]): GameEvent[] {
    const { state } = this.match;
    if (this.round !== state.round) this.prints = [];
    this.round = state.round;
    this.chosen.length = 0;
    for (const event of events) this.consider(event);
    this.followBalls();
    this.findPrints();
    return this.chosen;
  }

  private consider(event: GameEvent): void {
    const { type, player, other, position } = event;
    const { players } = this.match.state;
    // A hit happens at its victim. Flares and paint are everybody's to see. A page finds the impacts of the balls that it
    // knows of, and the steps of the players.
    const subject = type === 'hit' || type === 'out' ? other : player;
    if (subject < 0 || type === 'stick' || type === 'burst' || this.sight.shows(players[subject])) {
      if (type !== 'impact' && type !== 'step' && type !== 'print') this.chosen.push(event);
      return;
    }
    if (type === 'print' && this.prints.push(event) > MOST_PRINTS) this.prints.shift();
    const earshot = (EARSHOT as Partial<Record<EventType, number>>)[type] ?? -1;
    const isHeard = distanceVec3(position, this.sight.me.position) <= earshot;
    const isNews = NEWS.has(type) || (type === 'hit' && player === this.sight.me.slot);
    if (!isHeard && !isNews) return;
    // Where paint lands is no secret, but only a ball that the page is not flying needs the sound.
    if (type === 'impact' && !this.unsentBalls.some((ball) => distanceVec3(ball.position, position) === 0)) return;
    const heard = createEvent(type, isNews ? player : -1, undefined, undefined, event.weapon, isNews ? other : -1);
    if (isHeard) placeByEar(this.sight.me.position, position, heard.position);
    else addScaledVec3(this.sight.me.position, UP, OUT_OF_EARSHOT, heard.position);
    heard.unseen = true;
    this.chosen.push(heard);
  }

  private followBalls(): void {
    const { sight, ahead } = this;
    const { state, tick } = this.match;
    for (const ball of state.balls) {
      if (ball.id > this.lastBallId && !sight.shows(state.players[ball.owner])) this.unsentBalls.push(ball);
    }
    this.lastBallId = Math.max(this.lastBallId, state.balls.at(-1)?.id ?? -1);
    if (this.unsentBalls.length === 0 || tick < this.ballsDueAt) return;
    this.ballsDueAt = tick - ((tick + 2 * sight.me.slot) % BALL_TICKS) + BALL_TICKS;
    this.unsentBalls = this.unsentBalls.filter((ball) => {
      const { owner, weapon, position, velocity } = ball;
      if (!state.balls.includes(ball)) return false;
      if (!sight.couldSee(addScaledVec3(position, velocity, (BALL_TICKS / 2) * TICK, ahead))) return true;
      this.chosen.push(
        createEvent('ball', owner, position, scaleVec3(velocity, 1 / WEAPONS[weapon].speed, ahead), weapon),
      );
      return false;
    });
  }

  /** Looks for one print at each snapshot. Where it can be seen, so can those beside it. */
  private findPrints(): void {
    const { prints, ahead } = this;
    if (prints.length === 0) return;
    const { position } = prints[this.nextPrint++ % prints.length];
    if (!this.sight.couldSee(addScaledVec3(position, UP, 0.1, ahead))) return;
    this.prints = prints.filter((print) => {
      if (distanceVec3(print.position, position) > PRINT_GROUP_METRES) return true;
      this.chosen.push(createEvent('print', -1, print.position, print.direction));
      return false;
    });
  }
}

/** Rounds a sound's place to what an ear could tell. It is not noise, which many sounds would average away. */
function placeByEar(ear: Vec3Like, source: Vec3Like, out: Vec3Like): void {
  const [x, y, z] = [source.x - ear.x, source.y - ear.y, source.z - ear.z];
  const step = (2 * Math.PI) / BEARINGS;
  const bearing = Math.round(Math.atan2(z, x) / step) * step;
  const distance = DISTANCE_FACTOR ** Math.floor(Math.log(Math.max(1, Math.hypot(x, z))) / Math.log(DISTANCE_FACTOR));
  setVec3(ear.x + Math.cos(bearing) * distance, ear.y + Math.round(y), ear.z + Math.sin(bearing) * distance, out);
}
