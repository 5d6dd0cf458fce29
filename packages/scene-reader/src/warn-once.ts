const given = new WeakMap<object, Set<string>>();

/** Whether this is the first time that a topic comes up for a scene. A thousand meshes with one cause give one warning. */
export function isFirstMention(scene: object, topic: string): boolean {
  let topics = given.get(scene);
  if (!topics) given.set(scene, (topics = new Set()));
  return topics.size < topics.add(topic).size;
}
