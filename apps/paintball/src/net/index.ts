export { startOffline } from './offline';
export { createKey } from './key';
export { hostOnline, isServerUp, joinOnline, joinQuickMatch } from './online/index';
export type { EntryOptions, Session, View } from './session';
