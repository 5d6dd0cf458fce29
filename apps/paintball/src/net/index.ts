export { startOffline } from './offline';
export { hostOnline, isServerUp, joinOnline } from './online/index';
export type { Session, View } from './session';
