export { startOffline, type OfflineOptions } from './offline';
export type { Session, SessionOptions, SessionStatus, View } from './session';
