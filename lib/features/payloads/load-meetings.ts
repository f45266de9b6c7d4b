import type { Schema } from '@/lib/domain/formats/format';
import type { Reader } from '@/lib/domain/inventory/readership';
import type { Met } from '@/lib/domain/payloads/verification';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { nameOfWritten } from '@/lib/domain/verdict/explain/explain';
import { staleness } from '@/lib/domain/verdict/gaps';
import { lensOf, type Written } from '@/lib/domain/verdict/history';
import { type BlindSpot, outlookOf } from '@/lib/domain/verdict/outlook';
import { sceneOf } from '@/lib/domain/verdict/scene';
import type { Scene } from '@/lib/features/inventory/find-running';
import { loadCandidate } from '@/lib/features/inventory/load-candidate';
import type { ServiceVersionInput } from '@/lib/features/inventory/service-version-input';
import { loadEvidence } from '@/lib/features/verdicts/load-evidence';

/** One schema that a service will meet, or may. */
export interface Meeting extends Met {
  version: number | undefined;
  /** "v2 of orders-value". */
  name: string;
  schema: Schema;
  /** The service's own schemas that will read it. */
  readers: Schema[];
  topics: string[];
  certain: boolean;
}

/** What a service version would meet if it ran here, with sentences on what we can't see. */
export async function loadMeetings(
  { db, environment, now }: Scene,
  input: ServiceVersionInput,
): Promise<{ service: string; team: string | undefined; meetings: Meeting[]; warnings: string[] }> {
  const { service, team, subjects, warnings } = await loadCandidate(db, environment, input, now);
  const meetings: Meeting[] = [];
  for (const { subject, readers, writers } of subjects.filter((each) => each.readers.length > 0)) {
    const evidence = await loadEvidence(db, environment, subject, now, [...readers, ...writers]);
    const readership = { ...evidence.readership, writers: [...evidence.readership.writers, ...writers] };
    const met = meetingsOf(readers, { ...evidence, readership });
    meetings.push(...met.meetings);
    warnings.push(...met.warnings);
  }
  return { service, team, meetings, warnings: [...new Set(warnings)] };
}

/** By the verdict's own rules. */
export function meetingsOf(reads: readonly Reader[], evidence: Evidence): { meetings: Meeting[]; warnings: string[] } {
  const { subject } = evidence;
  const scene = sceneOf(evidence);
  const meetings = new Map<Written, Meeting>();
  const warnings = staleness(evidence).map(({ problem }) => problem);
  for (const read of reads) {
    const { encounters, blindSpots } = outlookOf(read, scene);
    warnings.push(...blindSpots.map((spot) => describeBlindSpot(spot, subject)));
    for (const { written, certain } of encounters) {
      const { schema, version } = written;
      const name = `${nameOfWritten(written)} of ${subject}`;
      if (!schema) {
        warnings.push(`${name} doesn't parse.`);
        continue;
      }
      const known = meetings.get(written);
      const own = lensOf(read, scene.history)?.schema;
      meetings.set(written, {
        ...{ subject, version, name, schema, fingerprint: fingerprintOf(schema) },
        certain: certain || known?.certain === true,
        readers: [...(known?.readers ?? []), ...(own ? [own] : [])],
        topics: [...new Set([...(known?.topics ?? []), ...(read.topic === undefined ? [] : [read.topic])])],
      });
    }
  }
  return { meetings: [...meetings.values()], warnings };
}

function describeBlindSpot({ kind, topic }: BlindSpot, subject: string): string {
  const where = topic ?? `the topic of ${subject}`;
  const what = {
    unread: `Some offsets of ${where} have not been read yet`,
    unresolved: `Some records of ${where} have a schema id that the registry doesn't know`,
    unavailable: `We can't read all of ${where}`,
    'no-topic': `We can't see ${where}`,
  }[kind];
  return `${what}, so the service may meet other versions too.`;
}
