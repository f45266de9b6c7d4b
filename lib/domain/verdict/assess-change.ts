import type { Reader } from '@/lib/domain/inventory/readership';
import type { Finding } from '@/lib/domain/meaning/finding';
import type { Assessment } from './assessment';
import { CLEAR, explainExisting } from './explain/explain';
import { explainChange, explainUnknownSchema, explainUnreadable } from './explain/explain-reading';
import { explainUnseenReaders } from './explain/explain-removal';
import { gapsOf, gapsOfFirstVersion } from './gaps';
import { type Harm, harmKey, harmsOf, hurts, retypesOf } from './harms';
import { type Lens, lensOf, type Written } from './history';
import { usersOf } from './lineage';
import { memoize } from './memoize';
import { unsigned } from './sign-offs';
import type { Scene } from './scene';
import type { Reason } from './verdict';

/** A schema that is about to be written. */
export interface Change {
  written: Written;
  /** What is written already. Harm that these do is not this change's doing. */
  replaces: readonly Written[];
  /** How the reasons name it: "the proposed schema". */
  label: string;
  findings: readonly Finding[];
  /** Teams that sign every finding, besides the owner. */
  signers: readonly string[];
  authors: readonly string[];
}

/** What a new schema does to the readers that we know, and to those that we may not. */
export function assessChange(change: Change, { evidence, history }: Scene): Assessment {
  const { written, replaces, label, findings } = change;
  const effectOn = memoize(
    (lens: Lens): Record<'introduced' | 'existing', Harm[]> => {
      const present = new Set(replaces.flatMap((each) => harmsOf(lens, each, history)).map(harmKey));
      const harms = harmsOf(lens, written, history);
      const retypes = replaces.map((each) => retypesOf(lens, each, written, history));
      return {
        introduced: [
          ...harms.filter((harm) => !present.has(harmKey(harm))),
          ...(retypes.every((each) => each.length > 0) ? retypes.flat() : []),
        ],
        existing: harms.filter((harm) => hurts(harm) && present.has(harmKey(harm))),
      };
    },
    ({ schema, uses }) => [schema, JSON.stringify(uses)],
  );

  const readers = evidence.readership.readers.map((reader) => ({ reader, lens: lensOf(reader, history) }));
  const schemas = written.schema ? [...history.schemas, written.schema] : history.schemas;
  const questions = findings.map((finding) => {
    const isUser = usersOf(finding, history, schemas);
    const users = new Set(readers.filter(({ lens }) => isUser(lens)).map(({ reader }) => reader));
    const teams = [evidence.owner, ...change.signers, ...Array.from(users, ({ team }) => team)];
    const ask = { finding, teams: [...new Set(teams.filter((team) => team !== undefined))] };
    return { ask, isUser, users, reasons: unsigned(ask, evidence.approvals, change.authors) };
  });

  // A reader that we don't know of may have any version's schema, or none, and use every field. A finding on
  // a field that no version has had, such as an invented default, misleads none of them.
  const possible: Lens[] = [...history.schemas.map((schema) => ({ schema })), {}];
  const unparsed = replaces.includes(written) ? [] : replaces.filter(({ schema }) => !schema);
  const couldHurt =
    unparsed.length > 0 ||
    questions.some(({ isUser }) => possible.some((lens) => lens.schema && isUser(lens))) ||
    possible.some((lens) => effectOn(lens).introduced.some(hurts));

  const removed = effectOn({}).introduced.find(({ kind }) => kind === 'may-lose');
  const warnings = removed ? [explainUnseenReaders(removed.field)] : [];
  const resultOf = (reader: Reader, lens: Lens | undefined): Reason[] => {
    if (!lens) return couldHurt ? [explainUnknownSchema(reader, 'reads')] : [];
    const { introduced, existing } = effectOn(lens);
    const explain = (harm: Harm) => explainChange(reader, harm, written, label);
    warnings.push(
      ...existing.map(explain).map(explainExisting),
      ...introduced.filter((harm) => !hurts(harm)).map(explain),
    );
    return introduced.filter(hurts).map(explain);
  };

  return {
    readers: readers.map(({ reader, lens }) => ({
      reader,
      reasons: [
        ...resultOf(reader, lens),
        ...questions.flatMap(({ users, reasons }) => (users.has(reader) ? reasons : [])),
      ],
      clear: CLEAR.unharmed,
    })),
    reasons: [
      ...questions.flatMap(({ reasons }) => reasons),
      ...unparsed.map((each) => explainUnreadable(each)),
      ...(couldHurt
        ? gapsOf(evidence)
        : history.versions.length === 0 && !replaces.includes(written)
          ? gapsOfFirstVersion(evidence)
          : []),
    ],
    warnings,
    asks: questions.map(({ ask }) => ask),
  };
}
