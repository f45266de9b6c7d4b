/** What says nothing of the value: addresses, examples, notes to maintainers, version numbers and list markers. */
const ASIDES = [
  /(?<=\])\[[\w.]*\]/g,
  /\b(?:https?|ftp):\/\/[^\s)>\]]+|\bwww\.\S+/g,
  /<\/?(?:p|br|a|b|i|em|code|pre|ul|ol|li|strong|tt)\b[^<>]{0,200}>/gi,
  /\((?:e\.?g\b|for example|for instance|such as|like|see|ex[.:])[^()]{0,400}\)/gi,
  /\b(?:e\.?g\b\.?|for example|for instance|such as|examples?\s*:|todo\b|fixme\b|next (?:available |free )?(?:id|tag|field)\b)(?:[^.;]|\.(?=\S)){0,400}/gi,
  /(?<=^|[.!?] )(?:See|Refer to) (?:[^.;]|\.(?=\S)){0,400}/gm,
  /\b(?:added|introduced|deprecated|removed|reviewed|updated|available) (?:in|on|since|as of) (?:version |release )?(?:[A-Z][a-z]+ )?\d[\d., -]{0,12}/gi,
  /\b(?:released|published|dated|revised|copyright)\b[\w ,/-]{0,20}?\b(?:19|20)\d\d\b/gi,
  /\bv\d+(?:\.\d+)*\b|\b\d+\.\d+\.\d+\b|#\d+|\b[A-Z]{2,10}-\d{3,}\b(?<!(?:SHA|ISO|EPSG|AES)-\d+)/g,
  /^[ \t]*\d+[.)] (?=\p{L})/gmu,
];

export function plainProse(doc: string): string {
  return ASIDES.reduce((text, aside) => text.replaceAll(aside, ' '), doc)
    .replaceAll(/\bcan['’]t\b/gi, 'cannot')
    .replaceAll(/\bwon['’]t\b/gi, 'will not')
    .replaceAll(/\bfirst (?:\w+ )?(?:is|has|being) (?:numbered |number |index )?([01]|zero|one)\b/gi, '$1-based')
    .replaceAll(/\b(?:is|are) (on|off)(?=[.,;)]|$)/g, 'switched $1')
    .replaceAll(/\b(?:(?:rather|other) than|instead of|as opposed to|different from|free of|yet to)\b/gi, 'not')
    .replaceAll(/\b(since|at|from|after) 00:00\b(?!:)/g, '$1 midnight')
    .replaceAll(
      /\b(\d\d?)(?::00)? ?([ap])m\b/gi,
      (_, hour: string, half: string) => `${(Number(hour) % 12) + (/p/i.test(half) ? 12 : 0)}:00`,
    )
    .replaceAll(/\bhalf an hour\b/gi, '30 minutes')
    .replaceAll(/\b(\d+)k\b/g, (_, thousands: string) => `${thousands}000`)
    .replaceAll(/\b(null|absent|empty|unset|missing) until\b/gi, '$1 unless')
    .replaceAll(/\b(\d{4})-01-01(?:[T ]00:00(?::00)?(?:\.0+)?Z?)?/g, '$1')
    .replaceAll(/n['’]t\b/gi, ' not')
    .replaceAll(/\b(i\.e|incl|excl|approx|etc|vs|max|min)\./gi, '$1');
}
