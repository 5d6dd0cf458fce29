/** Moves the window on, so that it begins with the byte at `place`, and gives that byte's new place. */
export declare function slideWindow(place: usize): usize;

/** Where the text in the window ends. */
export declare function windowEnd(): usize;
