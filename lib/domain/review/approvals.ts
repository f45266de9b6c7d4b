import type { Finding } from '@/lib/domain/meaning/finding';

/** A finding, and the teams that must sign it. With no team, any approver may. */
export interface Ask {
  finding: Finding;
  teams: readonly string[];
}

export type Answer = 'unaffected' | 'deploy-first';

/** One person's approval of the findings that they saw. */
export interface SignOff {
  signer: string;
  /** The signer's teams when they signed. */
  teams: readonly string[];
  findingIds: readonly string[];
  answer: Answer;
  /** Of the proposal. */
  fingerprint: string;
  /** After `deploy-first`: what the signer's teams had running, which must go before a producer may deploy. */
  awaitedVersions: readonly { service: string; version?: string | undefined }[];
}

/** A reviewer's no, which stands until they take it back. */
export interface Objection {
  kind: 'reject' | 'request-changes';
  signer: string;
  reason: string;
  /** Of the proposal. */
  fingerprint: string;
  findingIds: readonly string[];
}

/** Sets aside the reasons with this code, and with this service, group and field where given, until it expires. */
export interface Waiver {
  code: string;
  service?: string | undefined;
  group?: string | undefined;
  field?: string | undefined;
  grantedBy: string;
  reason: string;
  expiresAt: Date;
}

/** All that people have decided about one subject. People are named by e-mail address, in lower case. */
export interface Approvals {
  signOffs: readonly SignOff[];
  objections: readonly Objection[];
  waivers: readonly Waiver[];
  /** Everyone who can sign today. */
  approvers: readonly { email: string; teams: readonly string[] }[];
  /** The known people who have proposed each finding, by its id. */
  authors: ReadonlyMap<string, readonly string[]>;
  /** How many different people must sign each finding, at the least. */
  minimumSigners: number;
}
