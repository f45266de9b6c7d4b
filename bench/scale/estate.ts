import { framed, type Snapshot } from '@/lib/adapters/log/snapshot/write-snapshot';

export const ENV = 'bench';
export const VERSIONS = 5;
const GROUPS_PER_SERVICE = 4;
const SERVICES_PER_TEAM = 10;

export const range = (length: number): number[] => Array.from({ length }, (_, n) => n);
export const topicName = (n: number): string => `topic-${n}`;

export interface Size {
  subjects: number;
  topics: number;
  groups: number;
  services: number;
  auditEntries: number;
}

/** Both sizes have one shape: a topic has a key, a value and two groups, and a fifth of the groups are unclaimed. */
export function sizeOf(subjects: number): Size {
  return { subjects, topics: subjects / 2, groups: subjects, services: subjects / 5, auditEntries: subjects * 100 };
}

export function subjectName(n: number): string {
  return `${topicName(n >> 1)}-${n % 2 === 0 ? 'value' : 'key'}`;
}

export function fieldsOf(version: number): { name: string; doc: string }[] {
  return range(7 + version).map((n) => ({
    name: `field_${n}`,
    doc: n === 0 ? 'The amount, in cents.' : `Figure number ${n}.`,
    type: ['null', 'long'],
    default: null,
  }));
}

/** No two subjects share a text. */
export function schemaOf(subject: number, fields = fieldsOf(VERSIONS)): string {
  return JSON.stringify({ type: 'record', name: `Event${subject}`, namespace: 'com.example', fields });
}

/** Nobody reads the last topic. */
const topicOfGroup = ({ topics }: Size, group: number): number => Math.min(group % topics, topics - 2);

/** One topic in fifty has a poison record. */
export function logOf(size: Size): Snapshot {
  const recordsOf = (topic: number) => [
    ...range(VERSIONS).map((n) => ({
      value: framed(2 * topic * VERSIONS + n + 1, Buffer.alloc(fieldsOf(n + 1).length)),
    })),
    ...(topic % 50 === 20 ? [{ value: Buffer.from('poison') }] : []),
  ];
  const offsetsOf = (group: number) => ({ [topicName(topicOfGroup(size, group))]: { 0: 2 } });
  return {
    topics: Object.fromEntries(range(size.topics).map((n) => [topicName(n), { partitions: [recordsOf(n)] }])),
    groups: Object.fromEntries(range(size.groups).map((n) => [`group-${n}`, { offsets: offsetsOf(n) }])),
  };
}

export function teamOf(service: number): string {
  return `team-${Math.floor(service / SERVICES_PER_TEAM)}`;
}

/** One service in ten names a group that the log lacks, which is a disagreement. */
export function manifestOf(
  size: Size,
  n: number,
): { service: string; team: string; reads: object[]; writes: object[] } {
  const carrying = (topic: number) => ({
    topic: topicName(topic),
    schema: { format: 'AVRO', schema: schemaOf(2 * topic) },
  });
  const reads = range(GROUPS_PER_SERVICE).map((each) => {
    const group = n * GROUPS_PER_SERVICE + each;
    const name = n % 10 === 9 && each === 0 ? `absent-${group}` : `group-${group}`;
    return { ...carrying(topicOfGroup(size, group)), group: name, uses: ['field_0', 'field_1', `field_${2 + each}`] };
  });
  return { service: `service-${n}`, team: teamOf(n), reads, writes: [carrying(n)] };
}
