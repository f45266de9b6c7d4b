import type { Schema } from '@/lib/domain/formats/format';
import type { Reader } from '@/lib/domain/inventory/readership';
import type { Finding } from '@/lib/domain/meaning/finding';
import { defaultInventsFact } from '@/lib/domain/meaning/rules/defaults';
import { symbolBecomesDefault } from '@/lib/domain/meaning/rules/enums';
import { personalDataAdded } from '@/lib/domain/meaning/rules/personal-data-added';
import { type History, type Lens, lensOf, type Written } from './history';
import { lineageOf, usersOf } from './lineage';
import { memoize } from './memoize';
import { outlookOf } from './outlook';
import type { Scene } from './scene';

/** The findings on fields that a reader uses, between its schema and every version that it will meet. */
export function findingsMet(reader: Reader, scene: Scene): Finding[] {
  const { history } = scene;
  const lens = lensOf(reader, history);
  if (!lens) return [];
  const met = outlookOf(reader, scene).encounters.map(({ written }) => written);
  const placed = lens.schema && history.place(lens.schema);
  const own = placed?.version === undefined ? lens.schema : placed.schema;
  const between = (before: Schema | undefined, after: Schema | undefined): Finding[] =>
    before && after
      ? history
          .findings(before, after)
          .filter((finding) => concerns({ ...lens, schema: own }, finding, [before, after], history))
      : [];
  const steps = (versions: readonly Written[]) =>
    versions.flatMap(({ schema }, index) => between(versions[index - 1]?.schema, schema));

  if (!own) return distinct(steps(met));
  const version = placed?.version;
  if (version !== undefined) {
    return distinct(
      met.flatMap((each) =>
        (each.version ?? Infinity) < version ? between(each.schema, own) : between(own, each.schema),
      ),
    );
  }

  // A schema of its own has no place in the history, and may state no meaning at all. So it is compared both ways, and
  // the versions that it meets with each other. Where the history has the same finding, that is the one people signed.
  const inHistory = memoize(() =>
    history.schemas.flatMap((after, index) => history.findings(history.schemas[index - 1] ?? after, after)),
  );
  const asSigned = (finding: Finding) =>
    inHistory().find(({ title, path }) => title === finding.title && path === finding.path);
  const direct = met.flatMap((each) => {
    const both = [...between(each.schema, own), ...between(own, each.schema)];
    const paths = new Set(both.map(({ path }) => path).filter((path) => path !== ''));
    return [...paths].flatMap((path) => {
      const sides = both.filter((finding) => finding.path === path);
      return sides.map(asSigned).find(Boolean) ?? sides.slice(0, 1);
    });
  });
  return distinct([...direct, ...steps(met)]);
}

/** Whether a finding between two schemas changes what this reader makes of a record. */
function concerns(lens: Lens, finding: Finding, pair: [before: Schema, after: Schema], history: History): boolean {
  const [before, after] = pair;
  if (finding.rule === personalDataAdded.id || !usersOf(finding, history, pair)(lens)) return false;
  if (finding.rule === symbolBecomesDefault.id) return lens.schema === before;
  if (finding.rule === defaultInventsFact.id) return lens.schema === after;
  // Between schemas that aren't neighbours, one field gone and another come only look like a rename.
  const areNeighbours = history.schemas[history.schemas.indexOf(after) - 1] === before;
  return areNeighbours || finding.path === '' || lineageOf(finding.paths, history, pair).size === 2;
}

function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}
