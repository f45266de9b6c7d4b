import { z } from 'zod';
import { policyFor } from '@/lib/domain/policy';
import { describeField } from '@/lib/domain/verdict/describe-field';
import { headlineOfRemoval } from '@/lib/domain/verdict/explain/explain-outcome';
import { findSharedField } from '@/lib/domain/verdict/find-shared-field';
import { MIGRATION_KINDS, type MigrationKind } from '@/lib/domain/verdict/migration';
import { planMigration } from '@/lib/domain/verdict/plan-migration';
import { sceneOf } from '@/lib/domain/verdict/scene';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { tableDownload } from '@/lib/features/download';
import { name } from '@/lib/features/inputs';
import type { Scene } from '@/lib/features/inventory/find-running';
import { loadPopulation } from '@/lib/features/payloads/load-population';
import { findSubject } from '@/lib/features/schemas/load-subject';
import { query } from '@/lib/features/use-case';
import { describeDeprecation, WITH_COUNTS } from './describe-deprecation';
import { fieldInput, plainPath, requireEvidence } from './field-input';
import { loadEvidence } from './load-evidence';
import { ruleOnRemoval } from './rule-on-removal';

export const auditField = query({
  summary: "Who still blocks this field's removal, who writes it, where it is retained, and the steps to its end",
  permission: 'read',
  /** `kind` and `replacement` choose the plan; by default it is the deprecation's, or a removal's. */
  input: fieldInput.extend({ kind: z.enum(MIGRATION_KINDS).optional(), replacement: name.optional() }),
  async run(reading, input) {
    const { env, subject } = input;
    const field = plainPath(input.path);
    const { evidence, ...scene } = await requireEvidence(reading, input);
    const { db, environment, now } = scene;
    const removal = await ruleOnRemoval(scene, evidence, field);

    const row = await db.deprecation.findUnique({
      where: { env_subject_field: { env, subject, field } },
      include: WITH_COUNTS,
    });
    const deprecation = row && describeDeprecation(row, now);
    const kind: MigrationKind =
      input.kind ?? deprecation?.kind ?? (input.replacement === undefined ? 'removal' : 'rename');
    const replacement = input.replacement ?? (kind === deprecation?.kind ? deprecation.replacement : null) ?? undefined;
    const successor =
      kind === 'successor' && replacement !== undefined
        ? sceneOf(await loadEvidence(db, environment, replacement, now))
        : undefined;

    const population = await loadPopulation(db, { env, subject, field, replacement });
    const own = sceneOf(evidence);
    return {
      ...removal,
      headline: headlineOfRemoval(removal),
      enforced: policyFor(environment.policy, subject).mode === 'enforce',
      stale: removal.reasons.some(({ code }) => code === 'stale-evidence'),
      subject,
      field,
      ...describeField(field, own),
      definedIn: await findDefiners(scene, evidence, field),
      deprecation,
      plan: {
        kind,
        replacement,
        steps: planMigration({ kind, field, replacement, population }, own, removal, successor),
      },
    };
  },
});

/** The subjects from which this one takes the field by reference. */
async function findDefiners(
  { db, environment }: Scene,
  evidence: Evidence,
  field: string,
): Promise<{ subject: string; field: string }[]> {
  const env = environment.name;
  const own = await db.subject.findUnique({
    where: { env_name: { env, name: evidence.subject } },
    select: { versions: { select: { references: { select: { subject: true } } } } },
  });
  const definers = [];
  for (const subject of new Set(own?.versions.flatMap(({ references }) => references.map((each) => each.subject)))) {
    const path = findSharedField(field, evidence.versions, (await findSubject(db, env, subject))?.versions ?? []);
    if (path !== undefined) definers.push({ subject, field: path });
  }
  return definers;
}

const COLUMNS = [
  'subject',
  'field',
  'verdict',
  'service',
  'serviceVersion',
  'team',
  'group',
  'topic',
  'reason',
  'nextStep',
  'evidenceAt',
];

export const exportFieldAudit = query({
  summary: "Each reader's result for a field's removal, as a file",
  permission: 'read',
  input: fieldInput.extend({ format: z.enum(['csv', 'json']).default('csv') }),
  async run(reading, input) {
    const field = plainPath(input.path);
    const { evidence, ...scene } = await requireEvidence(reading, input);
    const { readers, reasons, evidenceAt } = await ruleOnRemoval(scene, evidence, field);
    const ofReaders = readers.map(
      ({ subject, verdict, service, serviceVersion, team, group, topic, summary, ...reader }) => ({
        ...{ subject, field, verdict, service, serviceVersion, team, group, topic },
        ...{ reason: summary, nextStep: reader.reasons[0]?.nextStep, evidenceAt },
      }),
    );
    // Without these, a file of clear readers would look like a safe removal.
    const gaps = reasons
      .filter(({ service, group }) => service === undefined && group === undefined)
      .map(({ subject, verdict, topic, problem, nextStep }) => ({
        subject,
        field,
        verdict,
        topic,
        reason: problem,
        nextStep,
        evidenceAt,
      }));
    return tableDownload('blockers', input.format, COLUMNS, [...gaps, ...ofReaders]);
  },
});
