/** The prefix of a subject that lies in a context, such as `:.eu:`. The default context has none. */
export function contextOf(subject: string): string | undefined {
  return /^:\.[^:]+:/.exec(subject)?.[0];
}

/** A subject's full name, given the context that it is named from: `eu`, `.eu` or `:.eu:`. */
export function qualify(subject: string, context = '.'): string {
  const bare = context.replace(/^:?\.?|:$/g, '');
  const full = subject.startsWith(':.') || bare === '' ? subject : `:.${bare}:${subject}`;
  return full.replace(/^:\.:/, '');
}
