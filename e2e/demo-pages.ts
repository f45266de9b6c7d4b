import { readdirSync } from 'node:fs';

/** Where the sample company has something to see, by route parameter. */
const EXAMPLES: Record<string, string> = {
  env: 'production',
  subject: 'orders-value',
  path: 'total_cents',
  topic: 'orders',
  service: 'billing',
  id: '2',
};

/** Views that have no route of their own. */
const MORE_VIEWS = [
  '/production/subjects/payments-value/diff?view=split',
  '/production/subjects/shipments-value/matrix?reader=1&writer=3',
  '/production/consumers?tab=groups',
  '/production/consumers?tab=graph&kind=topic&name=orders',
  '/production/topics/parcel-scans',
  '/settings?tab=tokens',
];

/** An address on the demo for every route under app/, so that a new page is covered without being listed. */
export function demoPages(): string[] {
  const files = readdirSync('app', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('page.tsx'));
  const example = (_: string, name: string) => {
    if (EXAMPLES[name] === undefined) throw new Error(`Add an example of [${name}] to e2e/demo-pages.ts`);
    return EXAMPLES[name];
  };
  const routes = files.map((file) =>
    `/${file.replaceAll('\\', '/')}`.replace(/\/\([^)]+\)|\/page\.tsx$/g, '').replace(/\[(\w+)\]/g, example),
  );
  // The root only redirects.
  return [...routes.filter((route) => route !== '').sort(), ...MORE_VIEWS];
}

/** Those that are seen without an account. */
export function isPublic(address: string): boolean {
  return /^\/(sign-in|welcome)/.test(address);
}
