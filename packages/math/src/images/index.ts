export { createTextureBitmap, decodeTexture } from './decode-texture';
export { imageTypeOf } from './image-type';
export { checkImageSize, type Pixels } from './pixels';
