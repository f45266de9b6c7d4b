import { Failure } from '@/lib/domain/failure';
import { qualify } from '@/lib/domain/schema/subject-context';

export type RegistryRequest =
  | { kind: 'read' }
  | { kind: 'register'; subject: string }
  /** Without a version, the whole subject. */
  | { kind: 'delete'; subject: string; version?: string | undefined }
  | { kind: 'setting'; subject?: string | undefined }
  | { kind: 'unsupported' };

const SETTINGS = ['config', 'mode'];

/**
 * What a request would do to a Confluent-compatible registry. Any write that isn't recognised is unsupported, so a
 * spelling that we don't know can't slip through. `path` is percent-encoded, and has no query.
 */
export function classifyRequest(method: string, path: string): RegistryRequest {
  if (method === 'GET' || method === 'HEAD') return { kind: 'read' };
  const all = segmentsOf(path);
  // Some registries decode a path before they split it, or strip `;…` from a segment, and would see another route.
  if (path.includes(';') || all.some(hidesRoute)) return { kind: 'unsupported' };

  const context = all[0] === 'contexts' && all.length > 2 ? all[1] : undefined;
  const [root = '', name, versions, version, ...rest] = context === undefined ? all : all.slice(2);
  const subject = name === undefined ? undefined : qualify(name, context);

  if (SETTINGS.includes(root) && versions === undefined) return { kind: 'setting', subject };
  if (root === 'dek-registry' || root === 'exporters') return { kind: 'setting' };
  if (method === 'POST' && (root === '' || root === 'compatibility' || root === 'associations:batchGet')) {
    return { kind: 'read' };
  }
  if (root !== 'subjects' || subject === undefined || rest.length > 0) return { kind: 'unsupported' };
  if (method === 'POST' && versions === undefined) return { kind: 'read' };
  if (method === 'POST' && versions === 'versions' && version === undefined) return { kind: 'register', subject };
  if (method === 'DELETE' && versions === undefined) return { kind: 'delete', subject };
  if (method === 'DELETE' && versions === 'versions' && version !== undefined)
    return { kind: 'delete', subject, version };
  return { kind: 'unsupported' };
}

function segmentsOf(path: string): string[] {
  try {
    return path.split('/').filter(Boolean).map(decodeURIComponent);
  } catch {
    throw new Failure('bad-input', 'The path is not percent-encoded.');
  }
}

function hidesRoute(segment: string): boolean {
  const parts = segment.split(/[/\\]/);
  return (
    /\p{Cc}/u.test(segment) || parts.some((part, index) => /^\.\.?$/.test(part) || (index > 0 && part === 'versions'))
  );
}
