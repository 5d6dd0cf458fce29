// Every use of Babylon's private parts is in this folder, and the linter keeps it so. Babylon may rename one in any
// release, and the failure would be silent. So each file lists what it leans on, and its users check that list at start-up.
export * from './check';
export * from './meshes';
