/** Takes off endings until "ship", "shipped" and "shipping" agree, and "authorised" and "authorized". */
export function stem(word: string): string {
  if (word.length <= 3 || /\d/.test(word)) return word;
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
