import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import type { Schema } from '@/lib/domain/formats/format';
import { registryDoubts, type Unread } from '@/lib/domain/review/registry-doubts';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { decide } from '@/lib/domain/verdict/decide';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import type { Ruling } from '@/lib/domain/verdict/ruling';
import { outcomeOf } from '@/lib/domain/verdict/verdict';
import { storeSchema } from '@/lib/features/schemas/schema-store';
import type { Transaction } from '@/lib/features/transact';
import { loadEvidence } from '@/lib/features/verdicts/load-evidence';
import { measureFindings, type Measured } from './measure-findings';
import { openReview, type Proposal } from './open-review';
import type { ReviewLink } from './stored-review';

export interface SchemaProposal {
  subject: string;
  schema: Schema;
  authors: readonly string[];
  commentedBase?: Schema | undefined;
  asVersion?: number | undefined;
}

export interface Ruled extends Measured, SchemaProposal {
  env: string;
  evidence: Evidence;
  ruling: Ruling;
}

/** May this schema be registered? It reads, and changes nothing. */
export async function ruleOnProposal(
  db: Db,
  environment: EnvironmentConfig,
  proposal: SchemaProposal,
  now: Date,
): Promise<Ruled> {
  const { subject, schema, authors } = proposal;
  const measured = await measureFindings(db, environment, subject, schema, proposal);
  const evidence = await loadEvidence(db, environment, subject, now);
  const decided = decide({ kind: 'proposal', schema, findings: measured.findings, authors }, evidence);
  const doubts = registryDoubts(schema, evidence, await unreadOf(db, environment.name, subject));
  const ruling = { ...decided, ...outcomeOf([...decided.reasons, ...doubts], decided.warnings) };
  return { ...proposal, ...measured, env: environment.name, evidence, ruling };
}

async function unreadOf(db: Db, env: string, name: string): Promise<Unread> {
  const status = await db.sourceStatus.findUnique({ where: { env_source: { env, source: 'registry' } } });
  return {
    mode: (await db.subject.count({ where: { env, name, modeReadAt: null } })) > 0,
    versions: fromJson<string[]>(status?.unreadSubjects ?? '[]').includes(name),
  };
}

/** Findings open their review whatever the verdict. */
export async function openSchemaReview(
  transaction: Transaction,
  {
    env,
    subject,
    schema,
    authors,
    base,
    registered,
    ruling,
  }: Pick<Ruled, 'env' | 'subject' | 'schema' | 'authors' | 'base' | 'registered'> & { ruling: Pick<Ruling, 'asks'> },
  source: Pick<Proposal, 'origin' | 'link' | 'strangers' | 'revises'>,
): Promise<ReviewLink | undefined> {
  if (ruling.asks.length === 0) return undefined;
  const store = ({ format, source }: Schema) => storeSchema(transaction.tx, format, source);
  return openReview(transaction, {
    ...source,
    env,
    subject,
    authors,
    kind: 'schema',
    asks: ruling.asks,
    fingerprint: fingerprintOf(schema),
    textHash: await store(schema),
    baseHash: base && (await store(base.schema)),
    baseVersion: base?.version,
    // An approved version whose comments changed stays approved: the review is of the comments.
    version: registered === base ? undefined : registered?.version,
  });
}
