packages:
  - packages/*
  - apps/*
engineStrict: true
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - msgpackr-extract
catalog:
  '@babylonjs/core': ^9.37.1
  '@gltf-transform/core': ^4.2.0
  vite: ~8.4.0
