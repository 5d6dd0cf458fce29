// The settings of cameras and lights.
import { colorAt } from '../../scene/material';
import type { CameraData, LightData } from '../../scene/types';
import type { AseReader } from '../text/reader';

const DEGREE = Math.PI / 180;

export interface SettingsBlock {
  camera: CameraData;
  light: LightData;
  /** The `*LIGHT_TYPE`, in lower case. */
  lightType?: string;
}

export function createSettings(): SettingsBlock {
  return {
    camera: { fov: Math.PI / 4, near: 0, far: 1000 },
    light: { type: 'point', color: { r: 1, g: 1, b: 1 }, intensity: 1, enabled: true, innerAngle: 0, outerAngle: 0 },
  };
}

export function readSettings(
  reader: AseReader,
  outer: 'LIGHT_TYPE' | 'LIGHT_USELIGHT' | 'LIGHT_SETTINGS' | 'CAMERA_SETTINGS',
  settings: SettingsBlock,
): void {
  if (outer === 'LIGHT_TYPE') settings.lightType = reader.name().toLowerCase();
  else if (outer === 'LIGHT_USELIGHT') settings.light.enabled = reader.number(1) !== 0;
  else readValues(reader, settings);
}

function readValues(reader: AseReader, { camera, light }: SettingsBlock): void {
  reader.block('settings', (keyword) => {
    if (keyword === 'LIGHT_COLOR') light.color = colorAt(reader.numbers(3));
    else if (keyword === 'LIGHT_INTENS') light.intensity = reader.number(1);
    else if (keyword === 'LIGHT_HOTSPOT') light.innerAngle = reader.number() * DEGREE;
    else if (keyword === 'LIGHT_FALLOFF') light.outerAngle = reader.number() * DEGREE;
    else if (keyword === 'LIGHT_ATTNEND') light.range = reader.number();
    else if (keyword === 'CAMERA_NEAR') camera.near = reader.number();
    else if (keyword === 'CAMERA_FAR') camera.far = reader.number(camera.far);
    else if (keyword === 'CAMERA_FOV') camera.fov = reader.number(camera.fov);
  });
}

export function classifyLight({ lightType: type, light }: SettingsBlock, hasTarget: boolean): LightData['type'] {
  // 3ds Max has no word for a directional light with a target, and writes a skylight as a spot without a cone.
  if (type === undefined) return hasTarget ? 'directional' : 'point';
  if (type.includes('direct')) return 'directional';
  return type !== 'omni' && light.outerAngle > 0 ? 'spot' : 'point';
}
