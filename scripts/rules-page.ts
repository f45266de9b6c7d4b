import { resolve } from 'node:path';
import { formatChanged } from '@/lib/domain/compatibility/answers';
import { changeRules } from '@/lib/domain/diff/find-changes';
import { numberNotReserved } from '@/lib/domain/diff/find-warnings';
import type { RuleDescription } from '@/lib/domain/formats/format';
import { FORMAT_WORDS } from '@/lib/domain/formats/format-words';
import { formats } from '@/lib/domain/formats/formats';
import { meaningRules } from '@/lib/domain/meaning/find-findings';

export const RULES_PAGE = resolve(import.meta.dirname, '../docs/rules.md');

interface RuleGroup {
  title: string;
  about: string;
  rules: readonly RuleDescription[];
}

export const ruleGroups: readonly RuleGroup[] = [
  {
    title: 'Changes',
    about: 'What differs between two schemas, in any format. The word in brackets is the change’s `kind`.',
    rules: changeRules.map(({ id, kind, purpose }) => ({ id, purpose: `${purpose} (${kind})` })),
  },
  {
    title: 'Findings',
    about: 'Changes that may alter what a value means. Each needs a sign-off.',
    rules: meaningRules,
  },
  { title: 'Warnings', about: 'These never change a verdict.', rules: [numberNotReserved] },
  { title: 'Breaks in any format', about: 'What a real reader fails on, or loses.', rules: [formatChanged] },
  ...Object.values(formats).flatMap(({ name, rules, quirks }) => [
    { title: `${FORMAT_WORDS[name]} breaks`, about: 'What a real reader fails on, or loses.', rules },
    {
      title: `${FORMAT_WORDS[name]} quirks of the registry`,
      about: 'Where Confluent Schema Registry 8.3.1 departs from the sound rules. `backward` and `forward` follow it.',
      rules: quirks,
    },
  ]),
];

export function rulesPage(): string {
  const sections = ruleGroups.map(({ title, about, rules }) =>
    [`## ${title}`, about, rules.map(({ id, purpose }) => `- \`${id}\`: ${purpose}`).join('\n')].join('\n\n'),
  );
  const opening =
    'Every rule that a result can cite. Ids never change. `npx tsx scripts/write-rules.ts` writes this page from the rules themselves.';
  return `${['# Rules', opening, ...sections].join('\n\n')}\n`;
}
