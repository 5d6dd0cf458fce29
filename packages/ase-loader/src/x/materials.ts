import { colorAt, createMap, createMaterial, fraction, type MaterialData } from '../scene/material';
import { findChild, type XObject } from './tree';

export function readMaterial(object: XObject): MaterialData {
  const { name, numbers } = object;
  const material = createMaterial({ name });
  if (numbers.length >= 11) {
    material.diffuse = colorAt(numbers);
    material.opacity = fraction(numbers[3]);
    material.glossiness = fraction(Math.log2(numbers[4]) / 10);
    // A power of 0 switches highlights off.
    material.specularLevel = Number(numbers[4] > 0);
    material.specular = colorAt(numbers, 5);
    material.emissive = colorAt(numbers, 8);
  }
  const [diffuse, bump] = ['texturefilename', 'normalmapfilename'].map((type) => findChild(object, type)?.strings[0]);
  if (diffuse) material.maps.diffuse = createMap({ path: diffuse });
  if (bump) material.maps.bump = createMap({ path: bump });
  return material;
}
