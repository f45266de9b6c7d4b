import { checkMode, type ModeResult } from '@/lib/domain/compatibility/check-mode';
import { isTransitive } from '@/lib/domain/compatibility/modes';
import { align } from '@/lib/domain/diff/align';
import { findWarnings } from '@/lib/domain/diff/find-warnings';
import type { Schema } from '@/lib/domain/formats/format';
import type { Reader } from '@/lib/domain/inventory/readership';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { assessChange } from './assess-change';
import { type Assessment, joinAssessments } from './assessment';
import { explainExisting } from './explain/explain';
import { explainAsLatest, explainUnreadable } from './explain/explain-reading';
import { explainNoVerdict, explainRefusal, explainWarning } from './explain/explain-registry';

import type { Written } from './history';
import type { ProposalQuestion } from './question';
import { holdsOn, objectionsTo } from './sign-offs';
import type { Scene } from './scene';
import { sortOut, troublesOf } from './troubles';
import type { Reason } from './verdict';

/** May this schema be registered? */
export function assessProposal(question: ProposalQuestion, scene: Scene): Assessment & { modeCheck: ModeResult } {
  const { schema, findings, authors } = question;
  const { evidence, history } = scene;
  // Registering deploys these producers.
  const followers = evidence.readership.writers.filter((writer) => writer.schema.kind === 'latest');

  const change = assessChange(
    {
      written: { schema, earlier: history.schemas },
      replaces: writtenAlready(scene),
      label: 'the proposed schema',
      findings,
      signers: followers.flatMap(({ team }) => team ?? []),
      authors,
    },
    scene,
  );
  const before = history.latest?.schema?.model;
  const warnings = before ? findWarnings(schema, align({ before, after: schema.model })).map(explainWarning) : [];
  const readers = change.readers.map((result) => {
    const { introduced, stuck } = effectOfRegistering(result.reader, schema, scene);
    warnings.push(...stuck.map(explainExisting));
    return { ...result, reasons: [...result.reasons, ...introduced] };
  });

  const { modeCheck, ...registry } = askRegistry(schema, scene);
  const reasons = [
    ...objectionsTo(findings, fingerprintOf(schema), evidence.approvals),
    ...(followers.length > 0 ? holdsOn(() => ({ findings, fingerprints: [fingerprintOf(schema)] }), evidence) : []),
  ];
  return { ...joinAssessments([registry, { ...change, readers }, { reasons, warnings }]), modeCheck };
}

/** A version that is registered and has never been written has hurt nobody yet, so it excuses nothing. */
function writtenAlready({ evidence, history, traffic }: Scene): Written[] {
  const { latest } = history;
  const latestIsRetained = evidence.topics.some(({ partitions }) =>
    partitions.some(({ spans }) => spans.some(({ version }) => version === latest?.version)),
  );
  const current = traffic.filter(
    ({ route }) =>
      route.kind === 'newest' || route.kind === 'latest' || (route.kind === 'producer' && !route.writer.countsUntil),
  );
  return [...new Set([...current.map(({ written }) => written), ...(latest && latestIsRetained ? [latest] : [])])];
}

/** A reader on `latest` will decode with the proposal, and so must read with it all that it will meet. */
function effectOfRegistering(reader: Reader, schema: Schema, scene: Scene): Record<'introduced' | 'stuck', Reason[]> {
  const present = troublesOf(reader, scene);
  const own = reader.schema.kind === 'latest' && (scene.history.rooted(schema, reader.schema.root) ?? schema);
  const then = own ? troublesOf(reader, scene, { schema: own, uses: reader.uses }) : [];
  return {
    introduced: sortOut(then, present).introduced.map(explainAsLatest),
    // The first is enough to say that it is stuck, which is not this proposal's business.
    stuck: present
      .map(({ reason }) => reason)
      .filter(({ verdict }) => verdict === 'blocked')
      .slice(0, 1),
  };
}

function askRegistry(proposal: Schema, { evidence, history }: Scene): Partial<Assessment> & { modeCheck: ModeResult } {
  const { mode } = evidence;
  const versions = history.versions.flatMap(({ schema, version, deleted }) =>
    schema ? [{ schema, version, deleted }] : [],
  );
  const modeCheck = checkMode({ mode, proposal, versions });
  // The registry gives the latest version's id back, and checks nothing.
  if (history.latest?.fingerprint === fingerprintOf(proposal)) return { modeCheck };

  const from = modeCheck.checked[0] ?? -Infinity;
  const unchecked = history.versions.filter(
    ({ schema, deleted, version }) => mode !== 'NONE' && !schema && !deleted && (isTransitive(mode) || version > from),
  );
  return {
    modeCheck,
    reasons: [
      ...(modeCheck.accepted ? [] : modeCheck.refusals.map((refusal) => explainRefusal(refusal, mode))),
      ...unchecked.map((written) => explainUnreadable(written)),
    ],
    warnings: modeCheck.noVerdict.map(explainNoVerdict),
  };
}
