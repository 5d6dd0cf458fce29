/** What one server process allows. docs/hosting.md lists them. */
export const LIMITS = {
  rooms: 40,
  /** Rooms on a dropped level, which can take 50 MB each. */
  levelRooms: 4,
  roomsPerAddress: 10,
  connections: 1024,
  connectionsPerAddress: 128,
  /** Requests to make, join or rejoin a room. */
  requestsPerSecond: 5,
  requestBurst: 100,
  requestBytes: 1024,
  messageBytes: 16_384,
  messagesPerSecond: 120,
  /** Room for what a stalled line delivers at once, and for the pieces of a level. */
  messageBurst: 1000,
  /** A client with this much still unsent, beyond its level, is not keeping up. */
  backlogBytes: 2_000_000,
  /** From connecting to taking a place. It includes sending and baking a level. */
  loadingSeconds: 180,
  bakeSeconds: 60,
  /** A room in which nobody has sent anything for this long is closed. */
  idleSeconds: 600,
};

export type Limits = typeof LIMITS;
