import type { Schema } from '@/lib/domain/formats/format';
import { stringifyJson } from '@/lib/domain/formats/json-text';
import { sha256 } from '@/lib/domain/hash';
import { rootedLike } from './dialects';
import { counterexamplesFor, type Generated, generatePayloads } from './generate-payloads';

const MAX_STEM = 80;

/** A name that no file system takes for a path, a device, a flag or another subject's name. */
export function fileStemOf(subject: string): string {
  const safe = subject
    .toLowerCase()
    .replaceAll(/[^a-z\d_-]/g, '_')
    .replace(/^-/, '_')
    .slice(0, MAX_STEM);
  return safe === subject ? safe : `${safe}~${sha256(subject).slice(0, 8)}`;
}

/** The fullest record, a middling one and the barest, and any that one of these readers would trip on. */
export function fixturesOf(writer: Schema, readers: readonly Schema[]): Generated {
  const schemas = new Set(readers.length > 0 ? readers.map((reader) => rootedLike(writer, reader)) : [writer]);
  const generated = Array.from(schemas, generatePayloads);
  const payloads = [
    ...generated.flatMap(({ payloads: all }) =>
      [all[0], all[all.length >> 1], all.at(-1)].flatMap((each) => each ?? []),
    ),
    ...readers.flatMap((reader) => counterexamplesFor(reader, writer)),
  ];
  const distinct = new Map(payloads.map((payload) => [stringifyJson(payload.value), payload]));
  return { payloads: [...distinct.values()], problem: generated[0]?.problem };
}
