export const LANGUAGES = { java: 'Java', go: 'Go', python: 'Python', typescript: 'TypeScript' } as const;
export type Language = keyof typeof LANGUAGES;

/** A name in generated code that a change takes away. Only the languages in which it differs are listed. */
export interface AlteredName {
  kind: 'class' | 'getter' | 'constant';
  /** The field's path, or the type's or symbol's old name. */
  of: string;
  /** `after` is left out where nothing takes its place. */
  names: Partial<Record<Language, { before: string; after?: string | undefined }>>;
}
