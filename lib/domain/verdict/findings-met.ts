import type { Schema } from '@/lib/domain/formats/format';
import type { Reader } from '@/lib/domain/inventory/readership';
import type { Finding } from '@/lib/domain/meaning/finding';
import { personalDataAdded } from '@/lib/domain/meaning/rules/personal-data-added';
import { lensOf, type Written } from './history';
import { usersOf } from './lineage';
import { memoize } from './memoize';
import { outlookOf } from './outlook';
import type { Scene } from './scene';

/** The findings on fields that a reader uses, between its schema and every version that it will meet. */
export function findingsMet(reader: Reader, { evidence, history, traffic }: Scene): Finding[] {
  const lens = lensOf(reader, history);
  if (!lens) return [];
  const met = outlookOf(reader, traffic, evidence, history).encounters.map(({ written }) => written);
  // New personal data is a question for the owner, and changes nothing in how a record is read.
  const between = (before: Schema | undefined, after: Schema | undefined): Finding[] =>
    before && after
      ? history
          .findings(before, after)
          .filter(
            (finding) => finding.rule !== personalDataAdded.id && usersOf(finding, history, [before, after])(lens),
          )
      : [];
  const steps = (versions: readonly Written[]) =>
    versions.flatMap(({ schema }, index) => between(versions[index - 1]?.schema, schema));

  const { schema } = lens;
  if (!schema) return distinct(steps(met));
  const { version, schema: registered } = history.place(schema);
  if (version !== undefined) {
    return distinct(
      met.flatMap((each) =>
        (each.version ?? Infinity) < version ? between(each.schema, registered) : between(registered, each.schema),
      ),
    );
  }

  // A schema of its own has no place in the history, and may state no meaning at all. So it is compared both ways, and
  // the versions that it meets with each other. Where the history has the same finding, that is the one people signed.
  const inHistory = memoize(() => steps(history.versions));
  const asSigned = (finding: Finding) =>
    inHistory().find(({ title, path }) => title === finding.title && path === finding.path);
  const own = met.flatMap((each) => {
    const both = [...between(each.schema, schema), ...between(schema, each.schema)];
    const paths = new Set(both.map(({ path }) => path).filter((path) => path !== ''));
    return [...paths].flatMap((path) => {
      const sides = both.filter((finding) => finding.path === path);
      return sides.map(asSigned).find(Boolean) ?? sides.slice(0, 1);
    });
  });
  return distinct([...own, ...steps(met)]);
}

function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}
