import { type Db, inBatches } from '@/lib/adapters/db/db';
import { distanceOf } from '@/lib/domain/census/subject-names';

interface SpanRef {
  side: string;
  framing: string;
  schemaRef: string;
}

export interface SpanVersion {
  subject: string;
  version: number;
  schemaId: number | null;
  deleted: boolean;
  /** Of the subjects that have the id, this one fits the topic best. The others merely share it. */
  belongs: boolean;
}

/** One version for each subject that has a span's id, the best fit first. None where the id is unknown, or is no id. */
export type SpanResolver = (topic: string, span: SpanRef) => SpanVersion[];

/** Looks up the versions that these spans name, soft-deleted ones included. */
export async function resolveSpans(db: Db, env: string, spans: readonly SpanRef[]): Promise<SpanResolver> {
  const refs = (framing: string) => [
    ...new Set(spans.filter((span) => span.framing === framing && span.schemaRef !== '').map((span) => span.schemaRef)),
  ];
  const ids = refs('id')
    .map(Number)
    .filter((id) => id < 2 ** 31);
  const filters = [
    ...inBatches(ids).map((batch) => ({ schemaId: { in: batch } })),
    ...inBatches(refs('guid')).map((batch) => ({ guid: { in: batch.flatMap((guid) => [guid, guid.toUpperCase()]) } })),
  ];

  const versions = new Map<string, Map<string, Omit<SpanVersion, 'belongs'>>>();
  for (const filter of filters) {
    const rows = await db.schemaVersion.findMany({
      where: { env, ...filter },
      select: { version: true, schemaId: true, guid: true, deleted: true, subject: { select: { name: true } } },
      // A schema that was deleted and registered again has one id for two versions. The last of these rows wins.
      orderBy: [{ deleted: 'desc' }, { version: 'asc' }],
    });
    for (const { subject, guid, ...version } of rows) {
      const key = 'guid' in filter ? `guid ${guid?.toLowerCase()}` : `id ${version.schemaId}`;
      const bySubject = versions.get(key) ?? new Map<string, Omit<SpanVersion, 'belongs'>>();
      versions.set(key, bySubject.set(subject.name, { subject: subject.name, ...version }));
    }
  }

  const answers = new Map<string, SpanVersion[]>();
  return (topic, { side, framing, schemaRef }) => {
    const key = `${framing} ${schemaRef}`;
    const question = `${key} ${side} ${topic}`;
    const answer = answers.get(question) ?? rank([...(versions.get(key)?.values() ?? [])], topic, side);
    answers.set(question, answer);
    return answer;
  };
}

function rank(versions: Omit<SpanVersion, 'belongs'>[], topic: string, side: string): SpanVersion[] {
  const ranked = versions
    .map((version) => ({ version, distance: distanceOf(version.subject, topic, side === 'key' ? 'key' : 'value') }))
    .sort((a, b) => a.distance - b.distance || a.version.subject.localeCompare(b.version.subject));
  return ranked.map(({ version, distance }) => ({
    ...version,
    belongs: distance < Infinity && distance === ranked[0]?.distance,
  }));
}
