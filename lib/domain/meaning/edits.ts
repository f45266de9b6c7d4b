import { type Contract, termsOfField } from '@/lib/domain/contracts/contract';
import type { AlignedField, AlignedType, Alignment, Place } from '@/lib/domain/diff/alignment';
import { matchUp } from '@/lib/domain/diff/match-up';
import { shortName } from '@/lib/domain/schema/describe-type';
import { type EnumSymbol, NO_ATTRIBUTES } from '@/lib/domain/schema/model';
import { lazy } from './lazy';
import type { EnumEdit } from './rules/enums';
import type { Site } from './gather-findings';
import { wordsOfName } from './tokens';
import { hasOwnIdentity, saysTheSame, type Value, type ValueEdit, valueOf } from './value';

export interface Located<Edit> {
  site: Site;
  edit: Edit;
}

/** Every field, type and symbol of which the two versions say different things. */
export function valueEdits(alignment: Alignment, contract: Contract = {}): Located<ValueEdit>[] {
  const { fields, types } = alignment;
  const edits: Located<ValueEdit>[] = [];
  const inBranches = new Set<AlignedField>();

  for (const aligned of fields) {
    if (!aligned.before || !aligned.after) continue;
    const before = valueOf(aligned.before.type, aligned.before);
    const after = valueOf(aligned.after.type, aligned.after);
    if (before.type.kind === 'union' || after.type.kind === 'union') inBranches.add(aligned);
    if (saysTheSame({ before, after })) continue;
    const promisedUnit = aligned.paths.map((path) => termsOfField(contract, path).unit).find(Boolean);
    edits.push({ site: fieldSite(aligned), edit: { before, after, label: aligned.path, aligned, promisedUnit } });
  }

  for (const aligned of types) {
    const { field } = aligned;
    const isBranch = field ? inBranches.has(field) : aligned.path === '';
    const isWrapper = ({ kind }: Value['type']): boolean => kind === 'union' || kind === 'array' || kind === 'map';
    const isNamed = hasOwnIdentity(aligned.before) && hasOwnIdentity(aligned.after);
    if (isNamed || (isBranch && !isWrapper(aligned.before) && !isWrapper(aligned.after))) {
      const edit = { before: valueOf(aligned.before), after: valueOf(aligned.after), label: labelOf(aligned) };
      if (!saysTheSame(edit)) edits.push({ site: typeSite(aligned), edit });
    }
    edits.push(...symbolEdits(aligned));
  }
  const renamedWords = lazy(() => wordsRenamedIn(alignment));
  return edits.map(({ site, edit }) => ({ site, edit: { ...edit, renamedWords } }));
}

function wordsRenamedIn({ fields, types }: Alignment): Set<string> {
  const words = [...fields, ...types].flatMap(({ before, after }) => {
    if (!before || !after || !('aliases' in before && 'aliases' in after) || before.name === after.name) return [];
    const kept = wordsOfName(after.name);
    return wordsOfName(before.name).filter((word) => !kept.includes(word));
  });
  return new Set(words);
}

export function enumEdits({ types }: Alignment): Located<EnumEdit>[] {
  return types.flatMap((aligned) => {
    const { before, after, field } = aligned;
    if (before.kind !== 'enum' || after.kind !== 'enum') return [];
    // A numbered symbol that a reader lacks leaves the field unset, so the field's own default comes first.
    const declared = before.symbols.find(
      ({ name, number }) => number !== undefined && JSON.stringify(name) === field?.before?.default,
    );
    const readAs = before.fallback === undefined ? undefined : (declared?.name ?? before.fallback);
    return { site: typeSite(aligned), edit: { before, after, label: labelOf(aligned), readAs } };
  });
}

export function fieldSite(aligned: AlignedField): Site {
  const owner = aligned.owner.after.name;
  const name = (aligned.after ?? aligned.before)?.name;
  return siteAt(aligned, owner === '' ? unnamed(aligned) : `${owner}.${name}`);
}

function typeSite(aligned: AlignedType): Site {
  if ('aliases' in aligned.after && aligned.after.name !== '') return siteAt(aligned, aligned.after.name);
  return siteAt(aligned, aligned.field ? fieldSite(aligned.field).anchor : unnamed(aligned));
}

/** Debezium's JSON Schema spells its row out twice. */
function unnamed({ path }: Place): string {
  return path.replace(/^before\./, 'after.');
}

function siteAt({ path, paths, morePaths }: Place, anchor: string): Site {
  return { path, paths, morePaths, anchor };
}

function labelOf({ path, after }: AlignedType): string {
  return path || ('aliases' in after && shortName(after.name)) || 'the record';
}

function symbolEdits(aligned: AlignedType): Located<ValueEdit>[] {
  const { before, after } = aligned;
  if (before.kind !== 'enum' || after.kind !== 'enum' || !before.symbols.some(({ doc }) => doc)) return [];
  const site = typeSite(aligned);
  const asValue = ({ name, doc = '' }: EnumSymbol): Value => ({
    ...valueOf(after),
    name,
    doc,
    attributes: NO_ATTRIBUTES,
  });
  return matchUp({ before: before.symbols, after: after.symbols }, [{ by: 'name', keys: ({ name }) => [name] }])
    .matched.filter((pair) => pair.before.doc !== pair.after.doc)
    .map((pair) => ({
      site: { ...site, anchor: `${site.anchor}.${pair.after.name}` },
      edit: { before: asValue(pair.before), after: asValue(pair.after), label: pair.after.name, isDefinition: true },
    }));
}
