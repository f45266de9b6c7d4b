import type { Rewording, Shift } from './rewording';

const INTERVAL = /[[(]([^[\](),]{1,30},[^[\](),]{1,30})[\])]/g;
const DATE_PATTERN = /\b(?:y{2,4}|m{2,3}|d{2,3})(?:[-/. ]?(?:y{2,4}|m{2,3}|d{2,3})){1,2}(?![a-su-z])/gi;
const AXES = /\b[a-z]\d?(?:, ?[a-z]\d?){1,7}\b/gi;
const ZONE = /\b(?:Africa|America|Asia|Australia|Europe|Pacific)\/\w+|\b(?:UTC|GMT)(?: ?[-+]\d+)?/g;
const ANNOUNCEMENT =
  /\b(?:now (?:also |only )?(?:includ|exclud|count|mean|hold|contain|cover|refer|represent|measur|report)|no longer (?:includ|exclud|count|mean|hold|contain|cover|refer|represent))[^.;]{0,80}/i;

/** `[start, end)` for `[start, end]`. */
export function intervalBrackets({ text }: Rewording): Shift[] {
  const intervalsIn = (prose: string): string[] => prose.match(INTERVAL)?.map((each) => each.replaceAll(' ', '')) ?? [];
  const [before, after] = [intervalsIn(text.before), intervalsIn(text.after)];
  const now = new Map(after.filter((each) => !before.includes(each)).map((each) => [each.slice(1, -1), each]));
  return before.flatMap((then) => {
    const changed = after.includes(then) ? undefined : now.get(then.slice(1, -1));
    const isInterval = /^\[.*\)$|^\(.*\]$|^.-?\d/m.test(`${then}\n${changed}`);
    return changed !== undefined && isInterval ? [{ before: then, after: changed, says: 'gives another bound' }] : [];
  });
}

export function datePattern(rewording: Rewording): Shift[] {
  return replaced(rewording, DATE_PATTERN, 'writes dates another way');
}

export function namedZone(rewording: Rewording): Shift[] {
  return replaced(rewording, ZONE, 'gives another time zone');
}

/** "w, x, y, z" for "x, y, z, w". */
export function axisOrder(rewording: Rewording): Shift[] {
  const axesOf = (list: string): string[] => list.toLowerCase().split(/, ?/);
  return replaced(rewording, AXES, 'lists its parts in another order').filter(({ before, after }) => {
    const [then, now] = [axesOf(before), axesOf(after)];
    return then.join() !== now.join() && then.sort().join() === now.sort().join();
  });
}

/** The author says so: "now includes shipping". */
export function announcedChange({ text }: Pick<Rewording, 'text'>): Shift[] {
  const announcement = ANNOUNCEMENT.test(text.before) ? undefined : ANNOUNCEMENT.exec(text.after)?.[0];
  return announcement === undefined ? [] : [{ before: '', after: announcement, says: 'announces a change' }];
}

function replaced({ text }: Rewording, pattern: RegExp, says: string): Shift[] {
  const [before, after] = [text.before.match(pattern) ?? [], text.after.match(pattern) ?? []];
  const plain = (match: string): string => match.toLowerCase().replace('gmt', 'utc');
  const onlyIn = (own: string[], other: string[]): string | undefined =>
    own.find((each) => !other.map(plain).includes(plain(each)));
  const [went, came] = [onlyIn(before, after), onlyIn(after, before)];
  return went !== undefined && came !== undefined ? [{ before: went, after: came, says }] : [];
}
