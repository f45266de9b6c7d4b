import { Readable } from 'node:stream';
import { fromJson } from '@/lib/adapters/db/db';
import { walkAudit } from '@/lib/features/audit/list-audit';
import { Download } from '@/lib/features/download';
import { loadSchema } from '@/lib/features/schemas/schema-store';
import { query } from '@/lib/features/use-case';
import { readReview, reviewInput } from './get-review';
import { policyAt } from './record-policies';
import { loadReview } from './stored-review';
import { findWaivers } from './waivers';

export const exportEvidence = query({
  summary: 'A review as one file: both schemas, findings, decisions, waivers, the policy, and its audit entries',
  permission: 'read',
  input: reviewInput,
  async run(reading, { id }) {
    const { db, now } = reading;
    const { env, subject, textHash, baseHash, fingerprint, openedAt, updatedAt } = await loadReview(db, id);
    const review = await readReview(reading, id);
    const { url, kind, origin, title, state, version, baseVersion, link, openedBy, authors } = review;
    const { findings, signing, decisions, comments, contract, overridden } = review;
    const sourceOf = async (hash: string | null) => {
      const schema = hash === null ? null : await loadSchema(db, hash);
      return schema && { format: schema.format, ...schema.source };
    };

    const auditEntries = [];
    // An entry names its review in its details, which no index covers. A deployment's entries have no subject.
    const where = { env, OR: [{ subject }, { subject: null }], details: { contains: `"review":${id}` } };
    for await (const entry of walkAudit(db, where)) {
      if (fromJson<{ review?: number }>(entry.details).review === id) auditEntries.push(entry);
    }

    const evidence = {
      exportedAt: now,
      review: {
        id,
        url,
        env,
        subject,
        kind,
        origin,
        title,
        state,
        version,
        baseVersion,
        fingerprint,
        link,
        openedBy,
        openedAt,
      },
      ...{ authors, findings, signing, decisions, comments, contract, overridden },
      changes: review.diff?.changes ?? [],
      schemas: { base: await sourceOf(baseHash), proposed: await sourceOf(textHash) },
      waivers: await findWaivers(db, env, [subject], openedAt, review.finished ? updatedAt : now),
      policy: await policyAt(db, env, subject, decisions.at(-1)?.decidedAt ?? openedAt),
      auditEntries,
      auditHead: await db.auditHead.findFirst({ select: { sequence: true, hash: true } }),
    };
    return new Download(
      `review-${id}.json`,
      'application/json',
      Readable.from([Buffer.from(`${JSON.stringify(evidence, null, 2)}\n`)]),
    );
  },
});
