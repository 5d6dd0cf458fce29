/** A secret by which a room knows a player again. `crypto.randomUUID` is missing on plain HTTP, as on a home network. */
export function createKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
