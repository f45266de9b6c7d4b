// The sample company from source, with pages that reload as you edit them.
Object.assign(process.env, { NODE_ENV: 'development' });
process.argv.splice(2, 0, 'demo');
await import('@/lib/entry/cli/main');
