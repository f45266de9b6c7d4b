import { didYouMean } from '@/lib/domain/did-you-mean';
import type { Binding } from '@/lib/domain/inventory/binding';
import { checkUses } from '@/lib/domain/inventory/check-uses';
import { keysMatching } from '@/lib/domain/inventory/name-keys';
import { findRunning, type Scene } from './find-running';
import type { SchemaShelf } from './schema-shelf';
import { subjectsOfBinding } from './subjects-of-binding';

const MAX_SUGGESTED_AMONG = 500;

/**
 * Checks bindings against an environment's schemas. A `uses` path that resolves nowhere is refused. A subject or version
 * that the registry lacks may be on its way, so it gets a warning.
 */
export async function checkBindings(scene: Scene, shelf: SchemaShelf, bindings: readonly Binding[]): Promise<string[]> {
  const { db, environment } = scene;
  const warnings: string[] = [];
  for (const binding of bindings) {
    const { where, uses = [], version, message } = binding;
    const subjects = await subjectsOfBinding(db, environment.name, binding);
    const upstream = binding.direction === 'read' ? await subjectsUpstream(scene, binding, new Set()) : [];
    const models = await shelf.allModelsOf([...subjects, ...upstream], message);
    if (models.length === 0) {
      warnings.push(`${where}: ${await describeMissing(scene, binding, subjects)}`);
      continue;
    }
    if (binding.schema) continue;
    const declared = await Promise.all(
      version === undefined ? [] : subjects.map((subject) => shelf.declaredBy(binding, subject)),
    );
    const fixed = declared.flatMap((each) => (each.kind === 'fixed' ? each.schema.model : []));
    warnings.push(...declared.flatMap((each) => (each.kind === 'unknown' ? `${where}.version: ${each.why}.` : [])));
    const among = [...subjects, ...upstream].slice(0, 5).join(' or ');
    if (fixed.length > 0) checkUses(uses, fixed, `${where}.uses`, `version ${version} of ${among}`);
    else if (typeof version !== 'number') checkUses(uses, models, `${where}.uses`, `any version of ${among}`);
  }
  return warnings;
}

/** The subjects whose fields sinks pass on to what this binding reads. */
async function subjectsUpstream(scene: Scene, { topic, subject }: Binding, visited: Set<string>): Promise<string[]> {
  const names = [topic, subject].flatMap((name) => (name === undefined || visited.has(name) ? [] : name));
  for (const name of names) visited.add(name);
  const sinks = (await findRunning(scene, keysMatching('destination', names))).flatMap(({ bindings }) => bindings);
  const subjects: string[] = [];
  for (const sink of sinks.filter(({ forwardsTo }) => forwardsTo.some((each) => names.includes(each)))) {
    subjects.push(
      ...(await subjectsOfBinding(scene.db, scene.environment.name, sink)),
      ...(await subjectsUpstream(scene, sink, visited)),
    );
  }
  return [...new Set(subjects)];
}

async function describeMissing(
  { db, environment }: Scene,
  binding: Binding,
  [subject]: readonly string[],
): Promise<string> {
  if (subject === undefined) return `nothing in ${environment.name} matches "${binding.topic ?? binding.subject}" yet.`;
  const alike = await db.subject.findMany({
    where: { env: environment.name, name: { gte: subject.slice(0, 2) } },
    select: { name: true },
    orderBy: { name: 'asc' },
    take: MAX_SUGGESTED_AMONG,
  });
  return `${environment.name} has no subject "${subject}" yet.${didYouMean(
    subject,
    alike.map(({ name }) => name),
  )}`;
}
