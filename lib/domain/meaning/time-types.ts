import { lazy } from './lazy';
import type { Value } from './value';

export interface TimeType {
  /** As the schema spells it. */
  name: string;
  /** With its article: "an instant in UTC". */
  kind: string;
  /** Left out where the value is text or a message. */
  unit?: string | undefined;
}

const KINDS = {
  instant: 'an instant in UTC',
  local: 'a local date and time',
  time: 'a time of day',
  zonedTime: 'a time of day with an offset',
  date: 'a date',
  year: 'a year',
  duration: 'a duration',
};

/** Avro logical types, JSON Schema formats, Protobuf's well-known types, and Kafka Connect's and Debezium's names. */
const TIME_TYPES = lazy(() => {
  const debezium = (name: string): string => `io.debezium.time.${name}`;
  const connect = (name: string): string => `org.apache.kafka.connect.data.${name}`;
  const rows: [kind: keyof typeof KINDS, unit: string | undefined, ...names: string[]][] = [
    ['instant', 'milliseconds', 'timestamp-millis', 'utc-millisec', connect('Timestamp'), debezium('Timestamp')],
    ['instant', 'microseconds', 'timestamp-micros', debezium('MicroTimestamp')],
    ['instant', 'nanoseconds', 'timestamp-nanos', debezium('NanoTimestamp')],
    ['instant', 'seconds', 'unix-time', 'timestamp-seconds'],
    [
      'instant',
      undefined,
      'date-time',
      'google.protobuf.Timestamp',
      debezium('ZonedTimestamp'),
      debezium('IsoTimestamp'),
    ],
    ['local', 'milliseconds', 'local-timestamp-millis'],
    ['local', 'microseconds', 'local-timestamp-micros'],
    ['local', 'nanoseconds', 'local-timestamp-nanos'],
    ['local', undefined, 'date-time-local', 'local-date-time', 'google.type.DateTime'],
    ['time', 'milliseconds', 'time-millis', connect('Time'), debezium('Time')],
    ['time', 'microseconds', 'time-micros', debezium('MicroTime')],
    ['time', 'nanoseconds', 'time-nanos', debezium('NanoTime')],
    ['time', undefined, 'time', 'google.type.TimeOfDay', debezium('IsoTime')],
    ['zonedTime', undefined, debezium('ZonedTime')],
    ['date', undefined, 'date', 'google.type.Date', connect('Date'), debezium('Date'), debezium('IsoDate')],
    ['year', undefined, debezium('Year')],
    ['duration', 'microseconds', debezium('MicroDuration')],
    ['duration', 'nanoseconds', debezium('NanoDuration')],
    ['duration', undefined, 'duration', 'google.protobuf.Duration', debezium('Interval')],
  ];
  return new Map(
    rows.flatMap(([kind, unit, ...names]) => names.map((name) => [name, { name, kind: KINDS[kind], unit }])),
  );
});

/** In JSON Schema, Kafka Connect writes the name as the title, with which the doc begins. */
const CONNECT_TITLE = /^(?:io\.debezium|org\.apache\.kafka\.connect)\.[\w.]*\w/;

/** The names that say how to read the value: its logical type, then its Kafka Connect name. */
export function semanticNames({ logicalType, attributes, doc }: Value): string[] {
  if (attributes.size === 0 && !CONNECT_TITLE.test(doc)) return logicalType === undefined ? [] : [logicalType];
  const connectName =
    [...attributes].find(([key]) => key.endsWith('connect.name'))?.[1] ?? CONNECT_TITLE.exec(doc)?.[0];
  return [logicalType, CONNECT_TITLE.exec(connectName ?? '')?.[0]].filter((name) => name !== undefined);
}

export function timeTypeOf(value: Value): TimeType | undefined {
  return semanticNames(value)
    .map((name) => TIME_TYPES().get(name))
    .find((type) => type !== undefined);
}

/** Whether it counts from 1970, by its type or else by its words. */
export function isInstant(value: Value): boolean {
  const kind = timeTypeOf(value)?.kind;
  if (kind !== undefined) return kind === KINDS.instant || kind === KINDS.local;
  return (
    /epoch|unix|posix|1970|timestamp/i.test(`${value.name} ${value.doc}`) ||
    /(?:_at|[a-z]At)(?:$|_|[A-Z])/.test(value.name)
  );
}
