/** The tie between a mixer and a scene. */
export interface AudioLink {
  /** Unties them. Disposing of a Babylon scene does this too. The mixer lives on. */
  dispose(): void;
}
