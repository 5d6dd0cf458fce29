import type { Skill } from '../match/rules';

/** What sets the skills apart. All of them see, hear and move by the same rules. */
export interface SkillSettings {
  /** From first sight of an opponent to the first shot. */
  reactionTicks: number;
  /** The most that the aim wanders, in radians. */
  tremor: number;
  /** Radians a second. */
  turnRate: number;
  /** The share of the right lead that it gives a moving target. */
  lead: number;
  /** The chance of stepping away from a ball that it sees coming. */
  dodge: number;
  /** The chance of making for cover when it must reload under fire. */
  caution: number;
  /** The least ticks between two clicks of the trigger. */
  triggerTicks: number;
  /** The share of the time for which it holds the marker's trigger. */
  burst: number;
  /** The share of full speed at which it moves. */
  pace: number;
}

/** Limits on what a bot does, by which the soak test compares weapons and measures what paint is worth. */
export interface Tactics {
  /** Whether it paints its route, slides and climbs. @defaultValue true */
  usesPaint?: boolean;
  /** The only weapon that it uses. @defaultValue whichever suits */
  weapon?: number;
}

export const SKILL_SETTINGS: Record<Skill, SkillSettings> = {
  easy: {
    reactionTicks: 48,
    tremor: 0.13,
    turnRate: 3,
    lead: 0.3,
    dodge: 0,
    caution: 0.2,
    triggerTicks: 55,
    burst: 0.45,
    pace: 0.75,
  },
  normal: {
    reactionTicks: 28,
    tremor: 0.065,
    turnRate: 5.5,
    lead: 0.75,
    dodge: 0.4,
    caution: 0.7,
    triggerTicks: 36,
    burst: 0.7,
    pace: 0.9,
  },
  hard: {
    reactionTicks: 14,
    tremor: 0.02,
    turnRate: 10,
    lead: 1,
    dodge: 0.9,
    caution: 1,
    triggerTicks: 24,
    burst: 1,
    pace: 1,
  },
};
