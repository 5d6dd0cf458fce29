import { randomBytes } from 'node:crypto';
import type { Team } from '../sim/match/rules';
import type { Connection } from './connection';
import { chooseTeam, type TeamMember } from './teams';

/** A person who has a place in a room, or has one kept for them. */
export interface Member extends TeamMember {
  /** What the match knows them by. It is the same if they come back. */
  readonly id: number;
  readonly key: string;
  name: string;
  connection: Connection | undefined;
  /** Whether that connection is still to be welcomed, is loading the arena, or has asked for a place. */
  stage: 'arriving' | 'loading' | 'ready';
  hasLevel: boolean;
  /** When they lose the place unless they do the next thing, by `performance.now`. */
  deadline: number;
}

/** A room remembers the team and party of this many who have gone. */
const MOST_REMEMBERED = 32;

/** Who is in a room. People are known by their keys and not by their connections, so a reload finds the same place. */
export class Members {
  readonly list: Member[] = [];
  private readonly gone: Member[] = [];
  private lastId = 0;

  constructor(private readonly teamSize: number) {}

  withKey(key: string): Member | undefined {
    return this.list.find((member) => member.key === key);
  }

  withId(id: number): Member | undefined {
    return this.list.find((member) => member.id === id);
  }

  /**
   * Keeps places on one team for those of these people who have none, until the deadline, and returns whether there was
   * room. They become a party, or join the one named.
   */
  admit(keys: readonly string[], deadline: number, named?: string): boolean {
    const fresh = keys.filter((key) => !this.withKey(key));
    if (fresh.length === 0) return true;
    const pasts = fresh.map((key) => this.gone.findLast((member) => member.key === key));
    const past = keys.length === 1 ? pasts[0] : undefined;
    const friend = this.list.find(({ key, party }) => party === (named ?? past?.party) || keys.includes(key));
    const team: Team | undefined = chooseTeam(this.list, this.teamSize, fresh.length, (friend ?? past)?.team);
    if (team === undefined) return false;
    const party = friend?.party ?? randomBytes(6).toString('base64url');
    fresh.forEach((key, i) => {
      const id = pasts[i]?.id ?? ++this.lastId;
      this.list.push({
        id,
        key,
        name: '',
        team,
        party,
        connection: undefined,
        stage: 'arriving',
        hasLevel: false,
        deadline,
      });
    });
    return true;
  }

  remove(member: Member): void {
    member.connection = undefined;
    this.list.splice(this.list.indexOf(member), 1);
    if (this.gone.push(member) > MOST_REMEMBERED) this.gone.shift();
  }
}
