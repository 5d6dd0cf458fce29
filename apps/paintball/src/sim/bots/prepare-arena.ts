import type { Arena, Navigation } from '../arena/arena';
import { createMatchArena, type MatchArena } from '../match/match-arena';
import { buildNavigation } from './navigation';

/** All that matches with bots need of an arena. It is plain data, and any number of matches can share it. */
export interface PreparedArena {
  arena: MatchArena;
  navigation: Navigation;
}

/** Builds an arena's collision tree, and its navmesh unless it brings one. */
export function prepareArena(source: Arena): PreparedArena {
  const arena = createMatchArena(source);
  return { arena, navigation: source.navigation ?? buildNavigation(source.mesh, arena) };
}
