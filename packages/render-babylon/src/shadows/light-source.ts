// A light's *source* is five numbers. The first three are its position, or for a sun the direction toward it.

/** 1 for a point or spot light and 0 for a sun, which makes the first four numbers a homogeneous point. */
export const IS_PLACED = 3;
/** How far its light can be seen. It may be infinite. */
export const REACH = 4;
export const SOURCE_SIZE = 5;
