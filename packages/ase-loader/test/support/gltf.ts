import validator from 'gltf-validator';

/** The Khronos validator's errors. */
export async function gltfErrors(content) {
  const { issues } = await (typeof content === 'string'
    ? validator.validateString(content)
    : validator.validateBytes(new Uint8Array(content)));
  return issues.messages.filter(({ severity }) => severity === 0);
}
