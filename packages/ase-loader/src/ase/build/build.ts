import type { Report } from '../../read/report';
import type { NodeData } from '../../scene/types';
import type { Clock } from './clock';

/** What the stages that build a scene from a file's blocks share. */
export interface Build {
  nodes: NodeData[];
  clock: Clock;
  scale: number;
  report: Report;
}
