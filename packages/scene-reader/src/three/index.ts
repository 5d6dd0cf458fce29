export * from '../common';
export { DrawnGeometry } from './drawn-geometry';
export { DrawnPart } from './drawn-part';
export { DrawnSource } from './drawn-source';
export * from './meshes';
export * from './read-triangles';
export * from './scene-reader';
export * from './scene-watcher';
