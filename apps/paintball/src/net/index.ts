export { startOffline, type OfflineOptions } from './offline';
export { hostOnline, isServerUp, joinOnline } from './online/index';
export type { HostOptions, JoinOptions, Session, SessionOptions, SessionStatus, View } from './session';
