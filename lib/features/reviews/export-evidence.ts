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

    // An entry names its review in its details, which no index covers.
    async function entriesAmong(where: { subject: string | null; sequence?: { gt: number } }) {
      const entries = [];
      for await (const entry of walkAudit(db, { ...where, env, details: { contains: `"review":${id}` } })) {
        if (fromJson<{ review?: number }>(entry.details).review === id) entries.push(entry);
      }
      return entries;
    }
    const ofSubject = await entriesAmong({ subject });
    // A deployment's entries have no subject, and none comes before the one that opened the review.
    const ofDeployments = await entriesAmong({ subject: null, sequence: { gt: ofSubject[0]?.sequence ?? 0 } });
    const auditEntries = [...ofSubject, ...ofDeployments].sort((a, b) => a.sequence - b.sequence);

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
