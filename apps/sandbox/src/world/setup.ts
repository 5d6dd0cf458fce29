import type { AttributedMesh } from '@engine/math';
import type { ToolName } from '../tools/tool';
import type { Numbers } from './numbers';
import type { SceneName } from './scenes';
import type { SavedThing } from './things';

/** All of the sandbox that is not in the field. With the field, it is a save or an undo step. */
export interface Setup {
  scene: SceneName;
  tool: ToolName;
  toolState?: Numbers;
  walker?: Numbers;
  things: SavedThing[];
  ownModel?: AttributedMesh;
  /** Whether the field has rock that its scene has no model of. */
  hasOwnRock?: boolean;
}
