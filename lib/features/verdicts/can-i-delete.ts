import { z } from 'zod';
import { policyFor } from '@/lib/domain/policy';
import { decide } from '@/lib/domain/verdict/decide';
import { explainReferred } from '@/lib/domain/verdict/explain/explain-deletion';
import { outcomeOf } from '@/lib/domain/verdict/verdict';
import { name, whole } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { requireEvidence } from './field-input';

export const canIDelete = query({
  summary: 'May this version be deleted from the registry?',
  permission: 'read',
  input: z.object({ env: name, subject: name, version: whole }),
  async run(reading, { env, subject, version }) {
    const { db, environment, evidence } = await requireEvidence(reading, { env, subject });
    const { reasons, warnings, evidenceAt } = decide({ kind: 'deletion', version }, evidence);
    const references = await db.versionReference.findMany({
      where: { env, subject, version },
      select: { from: { select: { version: true, deleted: true, subject: { select: { name: true } } } } },
    });
    const referrers = references
      .filter(({ from }) => !from.deleted)
      .map(({ from }) => `${from.subject.name} v${from.version}`);
    return {
      ...outcomeOf(
        [...reasons, ...(referrers.length > 0 ? [{ ...explainReferred(version, referrers), subject }] : [])],
        warnings,
      ),
      evidenceAt,
      enforced: policyFor(environment.policy, subject).mode === 'enforce',
    };
  },
});
