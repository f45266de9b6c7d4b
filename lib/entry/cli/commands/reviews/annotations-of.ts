import { plain } from '../../output';
import type { Checked } from './report-checks';

/** Workflow commands for GitHub Actions, which show each reason on its field's line. */
export function annotationsOf({ proposal: { file, schema }, answer }: Checked): string[] {
  const { url } = answer.review ?? answer.check;
  const annotate = (level: string, title: string, field: string | undefined, message: string) =>
    `::${level} file=${property(file)},line=${lineOf(schema, field)},title=${property(title)}::${data(`${message}\n${url}`)}`;
  return [
    ...answer.reasons.map(({ verdict, field, message }) =>
      annotate(
        answer.enforced ? 'error' : 'warning',
        `${answer.subject}: ${verdict.replace('-', ' ')}`,
        field,
        message,
      ),
    ),
    ...answer.warnings.map(({ field, message }) => annotate('warning', answer.subject, field, message)),
    ...answer.rewrittenDocs.map(({ path, before, after }) =>
      annotate('notice', 'Doc rewritten, with no change of meaning found', path, `Before: ${before}\nAfter: ${after}`),
    ),
  ];
}

/** Where the text seems to declare a field, in any format; the first line if it doesn't. */
function lineOf(schema: string, field = ''): number {
  const lines = schema.split('\n');
  let found = 0;
  for (const name of field.split('.')) {
    if (!/^\w+$/.test(name)) return 1;
    const declaration = new RegExp(`"name"\\s*:\\s*"${name}"|"${name}"\\s*:\\s*\\{|\\b${name}\\s*=\\s*\\d`);
    const below = lines.findIndex((line, index) => index >= found && declaration.test(line));
    found = below >= 0 ? below : lines.findIndex((line) => declaration.test(line));
  }
  return Math.max(found, 0) + 1;
}

function data(text: string): string {
  return plain(text.replaceAll(/[%\r\n]/g, encodeURIComponent));
}

function property(text: string): string {
  return data(text).replaceAll(/[:,]/g, encodeURIComponent);
}
