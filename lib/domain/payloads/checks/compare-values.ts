import type { Schema } from '@/lib/domain/formats/format';
import { type ExactJson, type ExactObject, isExactObject, ownMember } from '@/lib/domain/formats/json-text';
import { childPath } from '@/lib/domain/schema/field-path';
import type { Field, RecordType } from '@/lib/domain/schema/model';
import { fallbackOf, settle, type Slot, textOf } from '../values';
import { MASK, type ValueRow } from './payload-check';

const MAX_ROWS = 5000;
const MAX_TEXT = 200;

interface Decoded {
  schema: Schema;
  value: ExactJson;
}

type Where = Pick<ValueRow, 'place' | 'path' | 'writtenPath'>;

/** Lays what was written beside what was read. Only where `mayShow` allows does a row hold anything of the record. */
export function compareValues(writer: Decoded, reader: Decoded, mayShow: (path: string) => boolean): ValueRow[] {
  const rows: ValueRow[] = [];
  const shown = (text: string | undefined, where: Where) => text && (mayShow(where.writtenPath) ? cut(text) : MASK);

  function visit(
    writtenSlot: Slot,
    readSlot: Slot,
    where: Where,
    fields: { written?: Field; read?: Field } = {},
  ): void {
    if (rows.length >= MAX_ROWS) return;
    const [written, read] = [settle(writer.schema, writtenSlot), settle(reader.schema, readSlot)];
    if (descend(written, read, where)) return;

    const isMissing = written.value === undefined;
    const implied = fields.written?.presence === 'implicit' ? fallbackOf(fields.written) : undefined;
    const fallback = fields.read && fallbackOf(fields.read);
    const isUnwritten = written.type === undefined && isMissing;
    if (isMissing && implied === undefined && (fallback !== undefined || read.value === undefined)) {
      const state = fallback === undefined ? 'absent' : 'default';
      const filled = mayShow(where.writtenPath) ? (textOf(read) ?? fallback) : fallback;
      if (fields.read) rows.push({ ...where, read: filled && cut(filled), state, isUnwritten });
      return;
    }
    const [writtenText, readText] = [textOf(written) ?? implied, textOf(read) ?? fallback];
    const isSame = writtenText === readText || isSameSymbol(written, read) || (isMissing && read.value === undefined);
    const state = read.type === undefined && read.value === undefined ? 'dropped' : isSame ? 'same' : 'changed';
    rows.push({ ...where, written: shown(writtenText, where), read: shown(readText, where), state });
  }

  /** False where the two are not containers of one kind. */
  function descend(written: Slot, read: Slot, where: Where): boolean {
    const [from, to] = [written.value, read.value];
    if (Array.isArray(from) && Array.isArray(to) && from.length > 0 && from.length === to.length) {
      for (const [index, value] of from.entries()) {
        const place = `${where.place}[${index}]`;
        visit({ type: memberType(written), value }, { type: memberType(read), value: to[index] }, { ...where, place });
      }
      return true;
    }
    if (!isExactObject(from) || !isExactObject(to)) return false;
    const isRecord = written.type?.kind === 'record';
    if (isRecord !== (read.type?.kind === 'record')) return false;
    const declared =
      written.type?.kind === 'record' && read.type?.kind === 'record'
        ? visitFields({ type: written.type, value: from }, { type: read.type, value: to }, where)
        : new Set<string>();
    const keys = Object.keys({ ...from, ...to }).filter((key) => !declared.has(key));
    for (const key of keys) {
      // A key is data too.
      const place = `${where.place}[${shown(JSON.stringify(key), where)}]`;
      const member = (slot: Slot, object: ExactObject) => ({ type: memberType(slot), value: ownMember(object, key) });
      visit(member(written, from), member(read, to), { ...where, place });
    }
    return isRecord || keys.length > 0;
  }

  /** Gives the names that either record declares. */
  function visitFields(...[written, read, where]: [RecordSlot, RecordSlot, Where]): Set<string> {
    const unread = new Map(written.type.fields.map((field) => [field.number ?? field.name, field]));
    const pairs: { written?: Field; read?: Field }[] = read.type.fields.map((field) => {
      const identity = [field.number ?? field.name, ...field.aliases].find((each) => unread.has(each)) ?? '';
      const pair = { written: unread.get(identity), read: field };
      unread.delete(identity);
      return pair;
    });
    for (const pair of [...pairs, ...Array.from(unread.values(), (field) => ({ written: field, read: undefined }))]) {
      const { name = '' } = pair.read ?? pair.written ?? {};
      const writtenName = pair.written?.name ?? name;
      visit(
        slotOf(written, pair.written, writtenName),
        slotOf(read, pair.read, name),
        {
          place: childPath(where.place, name),
          path: childPath(where.path, name),
          writtenPath: childPath(where.writtenPath, writtenName),
        },
        pair,
      );
    }
    return new Set([...written.type.fields, ...read.type.fields].map(({ name }) => name));
  }

  const rootOf = ({ schema, value }: Decoded) => ({ type: schema.model.root, value });
  visit(rootOf(writer), rootOf(reader), { place: '', path: '', writtenPath: '' });
  return rows;
}

interface RecordSlot {
  type: RecordType;
  value: ExactObject;
}

/** A JSON object may hold a member that it doesn't declare. A namesake with another identity is not that member. */
function slotOf({ type, value }: RecordSlot, field: Field | undefined, name: string): Slot {
  if (!Object.hasOwn(value, name)) return { type: field?.type };
  return field || !type.fields.some((each) => each.name === name) ? { type: field?.type, value: value[name] } : {};
}

function memberType({ type }: Slot): Slot['type'] {
  return type?.kind === 'array' ? type.items : type?.kind === 'map' ? type.values : undefined;
}

/** Where numbers are the identity, a renamed symbol is the same symbol. */
function isSameSymbol(...slots: [Slot, Slot]): boolean {
  const [written, read] = slots.map(({ type, value }) =>
    type?.kind === 'enum' ? type.symbols.find(({ name }) => name === value)?.number : undefined,
  );
  return written !== undefined && written === read;
}

function cut(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT).toWellFormed()}…` : text;
}
