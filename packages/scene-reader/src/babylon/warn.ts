import { Logger } from '@babylonjs/core/Misc/logger.js';

const given = new WeakMap<object, Set<string>>();

/**
 * Warns once for each scene and topic, so that a thousand meshes with one cause give one line.
 * @example warnOnce(scene, 'shadows: baked', `"${mesh.name}" has a baked animation, so its shadow stands still.`);
 */
export function warnOnce(scene: object, topic: string, message: string): void {
  let topics = given.get(scene);
  if (!topics) given.set(scene, (topics = new Set()));
  if (topics.has(topic)) return;
  topics.add(topic);
  Logger.Warn(message);
}
