import type { Team } from '../sim/match/rules';

/** A person, as far as choosing teams goes. */
export interface TeamMember {
  team: Team;
  /** Those who have the same one play together. */
  party: string;
}

const TEAMS = [0, 1] as const;

/**
 * The team for `count` newcomers who stay together: the one that they would like where it has room, and otherwise the
 * one with fewer people. Undefined where neither has room.
 */
export function chooseTeam(
  members: readonly TeamMember[],
  teamSize: number,
  count: number,
  liked?: Team,
): Team | undefined {
  const sizes = TEAMS.map((team) => members.filter((member) => member.team === team).length);
  const open = TEAMS.filter((team) => sizes[team] + count <= teamSize);
  return open.find((team) => team === liked) ?? open.toSorted((a, b) => sizes[a] - sizes[b])[0];
}

/** Brings each party together and makes the teams as even as that allows, moving as few people as it can. */
export function evenOutTeams(members: readonly TeamMember[], teamSize: number): void {
  const sizeOf = (choice: number, team: Team): number => members.filter((_, i) => ((choice >> i) & 1) === team).length;
  let best = { choice: 0, cost: Infinity };
  // A room has eight people at most, so every way of dividing them can be tried.
  for (let choice = 0; choice < 2 ** members.length; choice++) {
    const sizes = TEAMS.map((team) => sizeOf(choice, team));
    if (Math.max(...sizes) > teamSize) continue;
    let cost = 10 * Math.abs(sizes[0] - sizes[1]);
    members.forEach(({ team, party }, i) => {
      const side = (choice >> i) & 1;
      const first = members.findIndex((other) => other.party === party);
      cost += Number(side !== team) + 100 * Number(side !== ((choice >> first) & 1));
    });
    if (cost < best.cost) best = { choice, cost };
  }
  members.forEach((member, i) => (member.team = ((best.choice >> i) & 1) as Team));
}
