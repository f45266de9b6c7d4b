import { sha256 } from '@/lib/domain/hash';
import type { Finding } from '@/lib/domain/meaning/finding';

const WHOLE_RECORD = { path: '', paths: [''], morePaths: false };

function idOf(...parts: string[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 16);
}

/** Under `signOff: every-change`, the change as a whole needs signing, so any further edit needs it again. */
export function everyChangeFinding(fingerprint: string, isFirstVersion: boolean): Finding {
  const rule = 'policy/every-change';
  return {
    ...WHOLE_RECORD,
    id: idOf(rule, fingerprint),
    rule,
    title: isFirstVersion ? 'a new subject' : 'a new version',
    evidence: { before: '', after: '' },
    effect: 'The policy for this subject has every change signed, whether or not it alters a meaning.',
    question: 'Have you read the whole change, and is it intended?',
    alternative: '',
  };
}

/** What people sign, after the fact, once a verdict has been overridden. Signing it approves no change. */
export function breakGlassFinding(occasion: string, verdict: string, reason: string): Finding {
  const rule = 'policy/break-glass';
  return {
    ...WHOLE_RECORD,
    id: idOf(rule, occasion, verdict, reason),
    rule,
    title: `break-glass past "${verdict.replace('-', ' ')}"`,
    evidence: { before: '', after: '' },
    effect: `The reason given was: ${reason}`,
    question: 'Was overriding the verdict justified, and has what it warned of been dealt with?',
    alternative: '',
  };
}
