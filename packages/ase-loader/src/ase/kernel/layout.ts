// How the kernel's memory is laid out. The files in assembly/ read these constants too.

/** Text is copied in piece by piece, which keeps it in the cache and the module's memory small. */
export const WINDOW_BYTES = 1 << 16;
/** With fewer bytes than this left in the window, a row might be cut, so the window is moved on. */
export const LEAST_AHEAD = 512;
/** The most that the rows of one window can become. No row is shorter than a quarter of what it becomes. */
export const ROW_BYTES_A_WINDOW = 4 * WINDOW_BYTES;

// Addresses, in bytes. The module's own constants lie below the first.

/** Sixteen doubles: a node's matrix, on its way in or out. */
export const MATRIX = 3 << 14;
/** A finished mesh, as the words that are named below. */
export const MESH = MATRIX + 128;
/** A finished track, as the doubles that are named below. */
export const TRACK = MESH + 64;
/** The window of text, and the closing braces that pad it. */
export const TEXT = MATRIX + 1024;
/** The rows that JavaScript asked for. */
export const ROWS = 1 << 17;
/** Beside rows of normals: the vertex that each names. */
export const NAMED_VERTICES = ROWS + ROW_BYTES_A_WINDOW;
/** Beside rows of normals: for each face, how many normals come before its own. */
export const NORMAL_STARTS = NAMED_VERTICES + WINDOW_BYTES;
/** Working memory for one mesh or track. */
export const HEAP = NORMAL_STARTS + WINDOW_BYTES;

// The words of MESH. Those from MESH_POSITIONS on are addresses, and 0 for what the mesh lacks.
export const MESH_VERTEX_COUNT = 0;
export const MESH_FACE_COUNT = 1;
/** 1 where the faces do not all have the same material number. */
export const MESH_MIXES_MATERIALS = 2;
export const MESH_POSITIONS = 3;
export const MESH_NORMALS = 4;
export const MESH_UVS = 5;
export const MESH_COLORS = 6;
export const MESH_INDICES = 7;
export const MESH_MATERIAL_IDS = 8;

// The doubles of TRACK.
export const TRACK_KEY_COUNT = 0;
export const TRACK_FIRST_TICK = 1;
/** The ticks from each key to the next. */
export const TRACK_STEP = 2;
/** The address of the keys' values. */
export const TRACK_VALUES = 3;

// The columns of a face, after its three corners. A face of UVs or colours has only the first.
/** Where the face stands in the file, for warnings. */
export const FACE_OFFSET = 3;
export const FACE_GROUPS = 4;
export const FACE_MATERIAL = 5;
export const FACE_COLUMNS = 6;
export const CORNER_FACE_COLUMNS = 4;
