import type { Schema } from '@/lib/domain/formats/format';
import type { Writer } from '@/lib/domain/inventory/readership';
import type { Finding } from '@/lib/domain/meaning/finding';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { assessChange } from './assess-change';
import { type Assessment, joinAssessments } from './assessment';
import { explainExisting, nameOfWritten } from './explain/explain';
import { explainUnknownSchema, explainUnreadable } from './explain/explain-reading';
import { type History, lensOf, type Written, writtenBy } from './history';
import { usersOf } from './lineage';
import type { DeploymentQuestion } from './question';
import { holdsOn, objectionsTo, type Stake } from './sign-offs';
import type { Scene } from './scene';

/** Can every reader read what this producer writes, and is that schema approved? */
export function assessWrite(
  { writer, findings: measured }: DeploymentQuestion['writes'][number],
  authors: readonly string[],
  scene: Scene,
): Partial<Assessment> {
  const { evidence, history } = scene;
  const target = writtenBy(writer.schema, history);
  // A topic that has no schemas needs none named.
  if (writer.schema.kind === 'none' && history.versions.length === 0) return {};
  if (!target) return { reasons: [explainUnknownSchema(writer, 'writes')] };
  const { schema } = target;
  if (!schema) return { reasons: [explainUnreadable(target)] };

  const { replaces, own } = replacedBy(writer, scene);
  const unchanged = replaces.includes(target);
  // A rollback takes away the fields, and turns back the meanings, that came since.
  const undone = unchanged ? [] : own.flatMap((each) => (each.schema && isAfter(each, target) ? [each.schema] : []));
  const findings = [...measured, ...undone.flatMap((newer) => reversals(newer, schema, scene))];

  const change = assessChange(
    {
      written: unchanged
        ? target
        : { ...target, earlier: [...new Set([...target.earlier, ...own.flatMap((each) => each.schema ?? [])])] },
      replaces,
      label: nameOfWritten(target, writer),
      findings,
      signers: [],
      authors,
    },
    scene,
  );
  const holds = holdsOn(() => stakeUpTo(target, findings, history), evidence);
  const writesThemAlready = own.some((each) => each === target || isAfter(each, target));
  const isRunning = evidence.readership.writers.some(({ service }) => service === writer.service);
  return joinAssessments([
    change,
    { reasons: objectionsTo(findings, fingerprintOf(schema), evidence.approvals) },
    isRunning && writesThemAlready ? { warnings: holds.map(explainExisting) } : { reasons: holds },
  ]);
}

/**
 * What the deployment takes over from, and the part of that which is this service's. The newest record is taken for
 * its own while no producer is known. A subject that was never written excuses nothing.
 */
function replacedBy({ service }: Writer, { traffic }: Scene): Record<'replaces' | 'own', Written[]> {
  const running = traffic.flatMap(({ written, route }) =>
    route.kind === 'producer' && !route.writer.countsUntil ? [{ written, service: route.writer.service }] : [],
  );
  const own = running.filter((each) => each.service === service).map(({ written }) => written);
  if (own.length > 0) return { replaces: own, own };
  const newest = traffic.filter(({ route }) => route.kind === 'newest').map(({ written }) => written);
  return { replaces: [...newest, ...running.map(({ written }) => written)], own: running.length === 0 ? newest : [] };
}

function isAfter(a: Written, b: Written): boolean {
  return (a.version ?? Infinity) > (b.version ?? Infinity);
}

/** Changes of meaning that a rollback makes to fields which some reader uses. */
function reversals(newer: Schema, older: Schema, { evidence, history }: Scene): Finding[] {
  return history.findings(newer, older).filter((finding) => {
    const isUser = usersOf(finding, history, [newer, older]);
    return isUser({ schema: newer }) && evidence.readership.readers.some((reader) => isUser(lensOf(reader, history)));
  });
}

/** Every finding that people may have signed on the way to a schema: from each version, and from the last approved. */
function stakeUpTo(target: Written, own: readonly Finding[], history: History): Stake {
  const steps = [...history.versions.filter((each) => isAfter(target, each)), target];
  const findings = steps.flatMap((step) => {
    const before = history.versions.filter((each) => isAfter(step, each));
    const bases = [before.at(-1), before.findLast(({ approval, deleted }) => approval !== 'unreviewed' && !deleted)];
    return bases.flatMap((base) => (base?.schema && step.schema ? history.findings(base.schema, step.schema) : []));
  });
  return { findings: [...own, ...findings], fingerprints: steps.map(({ schema }) => schema && fingerprintOf(schema)) };
}
