const MAX_REMEMBERED = 10_000;
const stems = new Map<string, string>();

/** Takes off endings until "ship", "shipped" and "shipping" agree, and "authorised" and "authorized". */
export function stem(word: string): string {
  let known = stems.get(word);
  if (known === undefined) {
    if (stems.size === MAX_REMEMBERED) stems.clear();
    known = word.length <= 3 || word.length > 30 || /\d/.test(word) ? word : withoutEndings(word);
    stems.set(word, known);
  }
  return known;
}

function withoutEndings(word: string): string {
  return word
    .replace(/(?<=..)i(?:es|ed)$/, 'y')
    .replace(/(?<![su])s$/, '')
    .replace(/(?<=[aeiouy].*)(?<=...)(?:ing|(?<!e)ed)$/, '')
    .replace(/(?<=....)ly$/, '')
    .replace(/(?<=...)iz/, 'is')
    .replace(/(?<=...)our$/, 'or')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..)([^s])\1$/, '$1');
}
