// ESLint judges each import by itself. These rules need the whole graph, and count imports of types too.
module.exports = {
  forbidden: [
    { name: 'no-circles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-package-imports-an-app', severity: 'error', from: { path: '^packages/' }, to: { path: '^apps/' } },
  ],
  options: {
    tsPreCompilationDeps: true,
    includeOnly: '^(packages|apps)/',
    exclude: '/(node_modules|dist|generated)/',
  },
};
