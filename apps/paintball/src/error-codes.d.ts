import '@engine/math';

declare module '@engine/math' {
  interface ErrorCodes {
    /** The server could not prepare an arena within its time and memory. */
    BAKE_FAILED: true;
    /** The server cannot play a level that a host sent. */
    BAD_LEVEL: true;
    /** A message makes no sense. */
    BAD_MESSAGE: true;
    /** The server cannot listen on its address and port. */
    CANNOT_LISTEN: true;
    /** The level that the page's address names did not load. */
    LEVEL_NOT_FETCHED: true;
    /** A file of the game itself did not load. */
    MISSING_ASSET: true;
    /** A level has no floor with room for a player. */
    NO_PLACE_TO_STAND: true;
    /** The room has closed, or never was. */
    NO_SUCH_ROOM: true;
    /** Redis does not answer. */
    REDIS_UNREACHABLE: true;
    /** The room ended before the player had a place in it. */
    ROOM_CLOSED: true;
    /** Every place in the room is taken. */
    ROOM_FULL: true;
    /** The server turned a request down, and says why. */
    ROOM_REFUSED: true;
    /** The server does not answer. */
    SERVER_UNREACHABLE: true;
    /** The page and the server are different versions of the game. */
    WRONG_VERSION: true;
  }
}
