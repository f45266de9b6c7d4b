import { type Contract, termsOfField } from '@/lib/domain/contracts/contract';
import type { AlignedField, AlignedType, Alignment, BeforeAndAfter, Place } from '@/lib/domain/diff/alignment';
import { groupBy } from '@/lib/domain/group-by';
import { shortName } from '@/lib/domain/schema/describe-type';
import { type EnumType, NO_ATTRIBUTES, type SchemaType } from '@/lib/domain/schema/model';
import { lazy } from './lazy';
import { memberOf } from './members';
import type { EnumEdit } from './rules/enums';
import type { Site } from './gather-findings';
import { wordsOfName } from './tokens';
import { editOf, hasOwnIdentity, saysTheSame, type Value, type ValueEdit, valueOf } from './value';

export interface Located<Edit> {
  site: Site;
  edit: Edit;
}

/** Every field, type and symbol of which the two versions say different things. */
export function valueEdits(alignment: Alignment, contract: Contract = {}): Located<ValueEdit>[] {
  const edits: Located<ValueEdit>[] = [];
  const inBranches = new Set<AlignedField>();
  const renamedWords = lazy(() => wordsRenamedIn(alignment));

  for (const aligned of alignment.fields) {
    if (!aligned.before || !aligned.after) continue;
    const before = valueOf(aligned.before.type, aligned.before);
    const after = valueOf(aligned.after.type, aligned.after);
    if (before.type.kind === 'union' || after.type.kind === 'union') inBranches.add(aligned);
    if (saysTheSame(before, after)) continue;
    const promisedUnit = aligned.paths.map((path) => termsOfField(contract, path).unit).find(Boolean);
    edits.push({
      site: fieldSite(aligned),
      edit: { ...editOf(before, after, aligned.path), aligned, promisedUnit, renamedWords },
    });
  }

  anchorAtDefinitions(edits);

  for (const aligned of alignment.types) {
    const types = unseenTypes(aligned, aligned.field ? inBranches.has(aligned.field) : aligned.path === '');
    if (!types) continue;
    const [before, after] = [valueOf(types.before), valueOf(types.after)];
    if (!saysTheSame(before, after))
      edits.push({ site: typeSite(aligned), edit: { ...editOf(before, after, labelOf(aligned)), renamedWords } });
  }
  return [...edits, ...alignment.types.flatMap(symbolEdits)];
}

/** Fields that take the same edit from one shared definition, and have none of their own, are one edit. */
function anchorAtDefinitions(edits: readonly Located<ValueEdit>[]): void {
  const inherited = edits.filter(({ edit: { before, after } }) => {
    const isOwn =
      before.name !== after.name ||
      before.nullable !== after.nullable ||
      before.field?.presence !== after.field?.presence;
    return after.field?.definedBy !== undefined && before.field?.definedBy === after.field.definedBy && !isOwn;
  });
  const byEdit = groupBy(inherited, ({ edit: { after, reworded } }) =>
    JSON.stringify([
      after.field?.definedBy,
      reworded,
      after.field?.default,
      [...after.attributes],
      [...after.constraints],
    ]),
  );
  for (const sharing of byEdit.values()) {
    if (sharing.length > 1)
      for (const { site, edit } of sharing) site.anchor = `definition ${edit.after.field?.definedBy}`;
  }
}

/** What no field's value takes in: a named type's own doc, a map's keys, and a branch of a union or the root itself. */
function unseenTypes(
  { before, after, field }: AlignedType,
  standsAlone: boolean,
): BeforeAndAfter<SchemaType> | undefined {
  if (before.kind === 'map' && after.kind === 'map') return { before: before.keys, after: after.keys };
  const isWrapper = ({ kind }: SchemaType): boolean => kind === 'union' || kind === 'array' || kind === 'map';
  if (standsAlone) return isWrapper(before) || isWrapper(after) ? undefined : { before, after };
  const isNamed = hasOwnIdentity(before) && hasOwnIdentity(after);
  return isNamed && (!field || before.logicalType === after.logicalType) ? { before, after } : undefined;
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
    if (before.kind !== 'enum' || after.kind !== 'enum' || hasSameSymbols(before, after)) return [];
    // A numbered symbol that a reader lacks leaves the field unset, so the field's own default comes first.
    const declared = before.symbols.find(
      ({ name, number }) => number !== undefined && JSON.stringify(name) === field?.before?.default,
    );
    const readAs = before.fallback === undefined ? undefined : (declared?.name ?? before.fallback);
    return { site: typeSite(aligned), edit: { before, after, label: labelOf(aligned), readAs } };
  });
}

function hasSameSymbols(before: EnumType, after: EnumType): boolean {
  return (
    before.fallback === after.fallback &&
    before.symbols.length === after.symbols.length &&
    before.symbols.every(
      ({ name, number }, at) => name === after.symbols[at]?.name && number === after.symbols[at].number,
    )
  );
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
  if (before.kind !== 'enum' || after.kind !== 'enum') return [];
  const asValue = (name: string, doc: string): Value => ({ ...valueOf(after), name, doc, attributes: NO_ATTRIBUTES });
  return after.symbols.flatMap(({ name, doc }, at) => {
    const was = doc && (before.symbols[at]?.name === name ? before.symbols[at] : memberOf(before, name))?.doc;
    if (!doc || !was || was === doc) return [];
    const site = typeSite(aligned);
    return {
      site: { ...site, anchor: `${site.anchor}.${name}` },
      edit: { ...editOf(asValue(name, was), asValue(name, doc), name), isDefinition: true },
    };
  });
}
