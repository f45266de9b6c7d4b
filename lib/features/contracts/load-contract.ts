import { type Db, fromJson } from '@/lib/adapters/db/db';
import type { Contract } from '@/lib/domain/contracts/contract';
import { taggedPersonal, withPersonalTags } from '@/lib/domain/contracts/registry-metadata';
import type { Schema } from '@/lib/domain/formats/format';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { loadSchemas } from '@/lib/features/schemas/schema-store';
import type { ContractRevision } from '@/lib/generated/sqlite/client';

interface ContractFacts {
  /** Left out where nobody has written one. */
  revision?: ContractRevision | undefined;
  written: Contract;
  /** The paths that the registry tags as personal data. */
  tagged: string[];
  /** What is written, with those tags taken in. */
  contract: Contract;
  /** The latest version, where it parses. */
  latest?: { version: number; schema: Schema } | undefined;
  metadata: unknown;
}

/** The contract in force, with the registry's personal-data tags taken in. Empty for a subject that has neither. */
export async function loadContract(db: Db, env: string, subject: string): Promise<Contract> {
  return (await loadContractFacts(db, env, subject)).contract;
}

export async function loadContractFacts(db: Db, env: string, subject: string): Promise<ContractFacts> {
  const revision = (await db.contractRevision.findFirst({ where: { env, subject, state: 'in-force' } })) ?? undefined;
  const row = await db.schemaVersion.findFirst({
    where: { subject: { env, name: subject } },
    orderBy: [{ deleted: 'asc' }, { version: 'desc' }],
  });
  const schema = row && (await loadSchemas(db, [row.textHash])).get(row.textHash);
  const latest = row && schema && !(schema instanceof SchemaError) ? { version: row.version, schema } : undefined;
  const metadata = fromJson(row?.metadata ?? 'null');
  const written = revision ? fromJson<Contract>(revision.contract) : {};
  const tagged = latest ? taggedPersonal(latest.schema.model, metadata) : [];
  return { revision, written, tagged, contract: withPersonalTags(written, tagged), latest, metadata };
}
