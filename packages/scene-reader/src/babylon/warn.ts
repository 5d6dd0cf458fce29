import { Logger } from '@babylonjs/core/Misc/logger.js';
import { isFirstMention } from '../warn-once';

/**
 * Warns through Babylon's logger, once for each scene and topic.
 * @example warnOnce(scene, 'shadows: baked', `"${mesh.name}" has a baked animation, so its shadow stands still.`);
 */
export function warnOnce(scene: object, topic: string, message: string): void {
  if (isFirstMention(scene, topic)) Logger.Warn(message);
}
