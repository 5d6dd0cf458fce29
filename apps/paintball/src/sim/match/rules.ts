/** Ticks of the simulation in a second. */
export const TICK_RATE = 60;
/** Seconds in a tick. */
export const TICK = 1 / TICK_RATE;
/** Places in a match. A slot's team is its lowest bit. */
export const SLOTS = 8;
/** What a match is unless it is told otherwise. */
export const USUAL_MATCH = { seconds: 180, skill: 'normal', teamSize: SLOTS / 2 } as const;

/** A player's capsule, and the heights on it that matter. */
export const BODY = {
  radius: 0.35,
  height: 1.7,
  stepHeight: 0.6,
  maxSlopeDegrees: 50,
  muzzle: 1.35,
  eye: 1.55,
  chest: 1.05,
} as const;
/** Paint hits a player from this far outside their capsule, which is about the radius of a ball. */
export const HITBOX_MARGIN = 0.06;
/** Speeds and accelerations of a player. The gravity is above the earth's, which makes a jump feel crisp. */
export const MOTION = {
  speed: 5.5,
  sandSpeed: 4.3,
  groundGrip: 48,
  airGrip: 14,
  jump: 6.6,
  gravity: 20,
  fastestFall: 40,
} as const;
/** The gravity on balls and flares. */
export const GRAVITY = 9.81;
/** How flares fly and burn. */
export const FLARE = { speed: 13, loft: 0.2, radius: 0.14, seconds: 30, fadeSeconds: 12, most: 10 } as const;

/** The soak at which a player is out and goes back to base. */
export const SOAK_LIMIT = 100;
export const OUT_TICKS = 2.5 * TICK_RATE;
/** After coming back, a player cannot be hit for this long, or until they fire. */
export const SHIELD_TICKS = 3 * TICK_RATE;
export const COUNTDOWN_TICKS = 3 * TICK_RATE;
export const SWITCH_TICKS = 12;
/** The furthest that a shot looks into the past to find its target where the shooter saw it. */
export const MAX_LAG_TICKS = 20;

export type Team = 0 | 1;
/** `free` is one player with no clock. In `classic` the least-stained team wins, in `turf` the one with more ground. */
export type Mode = 'free' | 'classic' | 'turf';
export type Phase = 'countdown' | 'playing' | 'over';
export type Skill = 'easy' | 'normal' | 'hard';
export const SKILLS: readonly Skill[] = ['easy', 'normal', 'hard'];

/** How a weapon behaves. */
export interface Weapon {
  name: string;
  hopper: number;
  reloadTicks: number;
  intervalTicks: number;
  speed: number;
  /** The half-angle of the cone that its balls leave in. */
  spread: number;
  /** As it is drawn. */
  ballRadius: number;
  splatRadius: number;
  /** What one hit adds to its victim's soak, and to their team's score in Classic. */
  soak: number;
  /** Whether it keeps firing while the trigger is held. */
  automatic: boolean;
}

export const PISTOL = 0;
export const MARKER = 1;

/** The pistol is exact and heavy; the marker is a short, wide stream. */
export const WEAPONS: readonly Weapon[] = [
  {
    name: 'Pistol',
    hopper: 10,
    reloadTicks: 72,
    intervalTicks: 20,
    speed: 38,
    spread: 0.004,
    ballRadius: 0.07,
    splatRadius: 0.62,
    soak: 34,
    automatic: false,
  },
  {
    name: 'Marker',
    hopper: 48,
    reloadTicks: 108,
    intervalTicks: 5,
    speed: 21,
    spread: 0.05,
    ballRadius: 0.05,
    splatRadius: 0.44,
    soak: 12,
    automatic: true,
  },
];

/** The team that a slot plays for. */
export function teamOf(slot: number): Team {
  return (slot & 1) as Team;
}
