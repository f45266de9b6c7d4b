import type { Schema } from '@/lib/domain/formats/format';
import type { SubjectParties } from '@/lib/domain/inventory/readership';
import { decide } from '@/lib/domain/verdict/decide';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { historyOf, writtenBy } from '@/lib/domain/verdict/history';
import type { Ruling } from '@/lib/domain/verdict/ruling';
import type { Reason } from '@/lib/domain/verdict/verdict';
import type { Scene } from '@/lib/features/inventory/find-running';
import { type Measured, measureFindings } from '@/lib/features/reviews/measure-findings';
import { loadEvidence } from './load-evidence';

export interface RuledSubject {
  evidence: Evidence;
  ruling: Ruling;
  /** The schemas that it writes, with their findings. */
  written: (Measured & { schema: Schema })[];
}

/** May a service version run here, as far as one subject goes? It reads, and changes nothing. */
export async function ruleOnDeployment(
  { db, environment, now }: Scene,
  { subject, readers, writers }: SubjectParties,
  authors: readonly string[],
): Promise<RuledSubject> {
  const evidence = await loadEvidence(db, environment, subject, now, [...readers, ...writers]);
  const written: RuledSubject['written'] = [];
  const writes = [];
  for (const writer of writers) {
    const target = writtenBy(writer.schema, historyOf(evidence));
    // The registered text, where there is one: a build may have dropped or reworded its comments.
    const schema = target?.schema;
    const measured = schema && (await measureFindings(db, environment, subject, schema, { asVersion: target.version }));
    if (measured) written.push({ ...measured, schema });
    writes.push({ writer, findings: measured?.findings ?? [] });
  }
  return { evidence, written, ruling: decide({ kind: 'deployment', reads: readers, writes, authors }, evidence) };
}

/** What a service version would break. Ask before it is recorded: afterwards its trouble is there already. */
export async function troubleBroughtBy(scene: Scene, subjects: readonly SubjectParties[]): Promise<Reason[]> {
  const reasons: Reason[] = [];
  for (const parties of subjects) {
    const { ruling } = await ruleOnDeployment(scene, parties, []);
    reasons.push(...ruling.reasons.filter(({ verdict }) => verdict === 'blocked'));
  }
  return reasons;
}
