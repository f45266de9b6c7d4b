import { type MeaningRule, NEW_FIELD } from '../rule';
import { wordsOfName } from '../tokens';
import type { Value, ValueEdit } from '../value';

const TELLING_KEY =
  /\b(?:time ?zone|tz|epoch|encoding|charset|crs|srid|datum|multiplier|divisor|factor|exponent|decimals|scale|endianness|byte order|media type|date format|basis|semantic type|semantics|aggregation|temporality)$/;

export const decimalScaleChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/decimal-scale-changed',
  purpose: 'A decimal keeps its scale, since only its unscaled digits are stored.',
  check({ before, after, label }) {
    const [was, is] = [scaleOf(before), scaleOf(after)];
    if (was === undefined || is === undefined || was === is) return undefined;
    return {
      title: `scale ${was} → ${is}`,
      essence: [String(was), String(is)],
      evidence: { before: `scale: ${was}`, after: `scale: ${is}` },
      effect: `The stored digits 1250 meant ${Number(`1250e${-was}`)}, and will be read as ${Number(`1250e${-is}`)}.`,
      question: `Does every reader of ${label} take the scale from the writer's schema, and not from its own?`,
      alternative: NEW_FIELD,
    };
  },
};

export const attributeChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/attribute-changed',
  purpose: 'An attribute that gives a time zone, epoch, encoding, coordinate system or multiplier keeps its value.',
  check({ before, after, label }) {
    if (before.attributes.size + before.constraints.size === 0) return undefined;
    const plain = (text: string): string =>
      text
        .toLowerCase()
        .replaceAll(/[\s_]|(?<=[a-z])-(?!\d+:)|^etc\//g, '')
        .replace('gmt', 'utc');
    const now = new Map([...after.attributes, ...after.constraints]);
    const changed = [...before.attributes, ...before.constraints].filter(([key, text]) => {
      const isDecimalScale = key.endsWith('scale') && scaleOf(before) !== undefined;
      return (
        !isDecimalScale && plain(now.get(key) ?? text) !== plain(text) && TELLING_KEY.test(wordsOfName(key).join(' '))
      );
    });
    if (changed.length === 0) return undefined;
    const was = changed.map(([key, text]) => `${key}: ${text}`).join(', ');
    const is = changed.map(([key]) => `${key}: ${now.get(key)}`).join(', ');
    return {
      title: `${was} → ${changed.map(([key]) => now.get(key)).join(', ')}`,
      essence: [was, is],
      evidence: { before: was, after: is },
      effect: `A value written with ${was} will be read with ${is}.`,
      question: `Does every reader of ${label} know which records were written which way?`,
      alternative: NEW_FIELD,
    };
  },
};

function scaleOf({ constraints, attributes, logicalType }: Value): number | undefined {
  const inConnect = [...attributes].find(([key]) => /(?:parameters|params)\.scale$/.test(key))?.[1];
  const scale = constraints.get('scale') ?? inConnect ?? (logicalType === 'decimal' ? '0' : undefined);
  return scale !== undefined && /^-?\d+$/.test(scale) ? Number(scale) : undefined;
}
