import { createHash } from 'node:crypto';
import type { TopicConfig } from '@/lib/domain/census/retention-end';
import { messageOf } from '@/lib/domain/failure';
import type { PartitionSurvey } from '../log';
import { type Settings, unlessMissing } from './listings';
import type { Management } from './management';
import type { StreamConnection, StreamMessage } from './stream-connection';

/** An empty stream shows itself only by silence. */
const PATIENCE_MS = { forNone: 1000, forUncounted: 4000, forKnown: 15_000 };
/** The last chunk comes whole, and holds no more messages than this. */
const LARGEST_CHUNK = 65_535;
const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  D: DAY_MS,
  M: 30 * DAY_MS,
  Y: 365 * DAY_MS,
};

export interface StreamDetails {
  messages?: number;
  arguments?: Settings;
  effective_policy_definition?: Settings;
}

/** The offset at which each named consumer goes on. A server before 3.13 doesn't tell. */
export async function fetchStoredOffsets(api: Management, vhost: string, stream: string): Promise<[string, string][]> {
  const { offsets = {} } = await api
    .get<{ offsets?: Record<string, number> }>(['stream', vhost, stream, 'tracking'])
    .catch(unlessMissing({ offsets: {} }));
  // A consumer stores the offset of the last message that it has handled.
  return Object.entries<number>(offsets).map(([name, offset]) => [name, String(BigInt(offset) + 1n)]);
}

/** In the census's terms. On a stream, a policy beats an argument. */
export function retentionOf(details: StreamDetails, policy: Settings): TopicConfig {
  const setting = (name: string) =>
    details.effective_policy_definition?.[name] ?? policy[name] ?? details.arguments?.[`x-${name}`];
  const [, count, unit = ''] = /^(\d+)([YMDhms])$/.exec(String(setting('max-age'))) ?? [];
  const bytes = setting('max-length-bytes');
  return {
    'retention.ms': String(count === undefined ? -1 : Number(count) * (UNIT_MS[unit] ?? NaN)),
    'retention.bytes': String(typeof bytes === 'number' ? bytes : -1),
    // Its segments are closed by size alone.
    'segment.ms': '0',
  };
}

/** The management API has no offsets, so the first and the last message are asked for. */
export async function surveyStream(
  connection: StreamConnection,
  stream: string,
  { messages }: StreamDetails,
): Promise<PartitionSurvey> {
  try {
    const seen: { first?: StreamMessage; last?: bigint } = {};
    const patienceMs = PATIENCE_MS[messages === undefined ? 'forUncounted' : messages > 0 ? 'forKnown' : 'forNone'];
    const noteFirst = (message: StreamMessage) => !(seen.first ??= message);
    await connection.consume(stream, { from: 'first', prefetch: 1, patienceMs, onMessage: noteFirst });
    if (!seen.first && !messages) return { number: 0, bounds: { from: 0n, to: 0n }, identity: undefined };

    await connection.consume(stream, {
      from: 'last',
      prefetch: LARGEST_CHUNK,
      patienceMs: seen.first ? PATIENCE_MS.forKnown : 0,
      onMessage({ offset }) {
        seen.last = offset;
        return false;
      },
    });
    if (!seen.first || seen.last === undefined) throw new Error('it has messages, and sent none');
    return { number: 0, bounds: { from: seen.first.offset, to: seen.last + 1n }, identity: identityOf(seen.first) };
  } catch (error) {
    return { number: 0, bounds: undefined, identity: undefined, problem: describeStreamError(stream, error) };
  }
}

/** A stream has no id. One that was made again either begins at an earlier offset, or with another first message. */
function identityOf({ offset, content, properties }: StreamMessage): string | undefined {
  if (offset > 0n) return undefined;
  return createHash('sha256').update(content).update(JSON.stringify(properties)).digest('base64url');
}

export function describeStreamError(stream: string, error: unknown): string {
  return /ACCESS.REFUSED - (read )?access to/.test(messageOf(error))
    ? `The user lacks the read permission on the stream ${stream}.`
    : `The stream ${stream} can't be read: ${messageOf(error)}.`;
}
