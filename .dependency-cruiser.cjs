const TEST = '\\.(test|fixture)\\.tsx?$';

/** A layer may import itself and the layers named, and nothing else of ours. */
const layer = (name, path, allowed, to = {}) => ({
  name,
  severity: 'error',
  from: { path: `^${path}/`, pathNot: TEST },
  to: { path: '^(app|components|lib|scripts|test|bench|e2e)/', pathNot: `^(${[path, ...allowed].join('|')})/`, ...to },
});

module.exports = {
  forbidden: [
    layer('domain-imports-no-other-layer', 'lib/domain', []),
    layer('adapters-import-domain', 'lib/adapters', ['lib/domain', 'lib/generated']),
    layer('features-import-adapters', 'lib/features', ['lib/adapters', 'lib/domain', 'lib/generated']),
    layer('entry-imports-no-pages', 'lib/entry', ['lib']),
    layer('client-imports-domain', 'lib/client', ['lib/domain'], { dependencyTypesNot: ['type-only'] }),
    layer('client-takes-only-the-api-type', 'lib/client', ['lib/domain', 'lib/entry/http']),
    layer('components-import-client', 'components', ['lib/client', 'lib/domain']),
    layer('app-imports-components', 'app', ['components', 'lib/client', 'lib/domain']),
    {
      name: 'domain-does-no-io',
      severity: 'error',
      from: { path: '^lib/domain/', pathNot: TEST },
      to: { dependencyTypes: ['core'], pathNot: '^(node:)?(crypto|buffer|util|module)$' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: { pathNot: '^lib/generated/' },
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules|^lib/generated/' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
