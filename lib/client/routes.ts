type Query = Record<string, string | number | boolean | null | undefined>;

/** Names go in as they are, and are encoded here and nowhere else. Empty query values are left out. */
function address(segments: readonly (string | number)[], query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null && value !== '') search.set(name, String(value));
  }
  return `/${segments.map(encodeURIComponent).join('/')}${search.size > 0 ? `?${search}` : ''}`;
}

export const routes = {
  overview: (env: string): string => address([env]),
  subjects: (env: string, query?: Query): string => address([env, 'subjects'], query),
  subject: (env: string, subject: string, query?: Query): string => address([env, 'subjects', subject], query),
  diff: (env: string, subject: string, query?: Query): string => address([env, 'subjects', subject, 'diff'], query),
  matrix: (env: string, subject: string, query?: Query): string => address([env, 'subjects', subject, 'matrix'], query),
  readers: (env: string, subject: string, query?: Query): string =>
    address([env, 'subjects', subject, 'readers'], query),
  contract: (env: string, subject: string, query?: Query): string =>
    address([env, 'subjects', subject, 'contract'], query),
  field: (env: string, subject: string, path: string, query?: Query): string =>
    address([env, 'subjects', subject, 'fields', path], query),
  fields: (env: string, query?: Query): string => address([env, 'fields'], query),
  topics: (env: string, query?: Query): string => address([env, 'topics'], query),
  topic: (env: string, topic: string, query?: Query): string => address([env, 'topics', topic], query),
  consumers: (env: string, query?: Query): string => address([env, 'consumers'], query),
  service: (env: string, service: string, query?: Query): string => address([env, 'consumers', service], query),
  reviews: (env: string, query?: Query): string => address([env, 'reviews'], query),
  review: (env: string, id: string | number, query?: Query): string => address([env, 'reviews', id], query),
  check: (env: string, id: string | number, query?: Query): string => address([env, 'reviews', 'checks', id], query),
  audit: (query?: Query): string => address(['audit'], query),
  notifications: (): string => address(['notifications']),
  reference: (query?: Query): string => address(['reference'], query),
  settings: (query?: Query): string => address(['settings'], query),
  signIn: (next?: string | null): string => address(['sign-in'], { next: next === '/' ? undefined : next }),
};

/** Next hands pages their params still percent-encoded. */
export function decodeParams<Name extends string>(params: Record<Name, string>): Record<Name, string> {
  const decoded = { ...params };
  for (const name in decoded) decoded[name] = decodeURIComponent(params[name]);
  return decoded;
}

/** Where to go after signing in: a page of this site, whatever the address asked for. */
export function returnAddress(next: unknown): string {
  const site = 'http://site.invalid';
  if (typeof next !== 'string' || !URL.canParse(next, site)) return '/';
  const { origin, pathname, search, hash } = new URL(next, site);
  return origin === site && !pathname.startsWith('//') ? pathname + search + hash : '/';
}
