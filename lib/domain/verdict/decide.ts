import type { Ask, Waiver } from '@/lib/domain/review/approvals';
import { assessDeletion } from './assess-deletion';
import { assessProposal } from './assess-proposal';
import { assessRead } from './assess-read';
import { assessRemoval } from './assess-removal';
import { assessWrite } from './assess-write';
import { type Assessment, joinAssessments } from './assessment';
import type { Evidence } from './evidence';
import { CLEAR, explainWaived } from './explain/explain';
import { sourcesOf } from './gaps';
import type { Question } from './question';
import type { ReaderResult, Ruling } from './ruling';
import { trafficOf } from './traffic';
import { type Scene, sceneOf } from './scene';
import { sortOut, troublesOf } from './troubles';
import { outcomeOf, type Reason, worstFirst } from './verdict';

/**
 * The one verdict function. No evidence never means yes; evidence that could not change the answer is not asked for;
 * and only what the action introduces or worsens counts.
 */
export function decide(question: Question, evidence: Evidence): Ruling {
  const found = assess(question, sceneOf(evidence));
  const { reasons, warnings, asks, readers } = joinAssessments([found]);

  // A waiver outlives the check that it was granted on, and so could otherwise clear its granter's own change.
  const authors = 'authors' in question ? question.authors : [];
  const waivers = evidence.approvals.waivers.filter(
    ({ expiresAt, grantedBy }) => expiresAt > evidence.now && !authors.includes(grantedBy),
  );
  const waiverOf = (reason: Reason) => waivers.find((waiver) => covers(waiver, reason));
  const named = (reason: Reason): Reason => ({ ...reason, subject: evidence.subject });
  const standing = (among: readonly Reason[]) => among.filter((reason) => !waiverOf(reason)).map(named);
  const all = [...readers.flatMap((result) => result.reasons), ...reasons];
  const waived = all.flatMap((reason) => {
    const waiver = waiverOf(reason);
    return waiver ? [explainWaived(reason, waiver)] : [];
  });

  const results = [
    ...readers.map(({ reader, reasons: own, clear }) => {
      const { service, serviceVersion, team, group, topic, knownBy, via, countsUntil } = reader;
      const who = {
        service,
        serviceVersion,
        team,
        group,
        topic,
        knownBy,
        via,
        since: reader.since.toISOString(),
        countsUntil: countsUntil?.toISOString(),
      };
      return { ...who, ...resultOf(standing(own), own.length > 0 ? CLEAR.waived : clear) };
    }),
    ...outcomeOf(reasons.filter(({ code }) => code === 'unclaimed-group')).reasons.map((reason) => ({
      group: reason.group,
      topic: reason.topic,
      ...resultOf(standing([reason]), CLEAR.waived),
    })),
  ];

  const times = sourcesOf(evidence).map(({ evidenceAt }) => evidenceAt?.getTime() ?? NaN);
  const oldest = Math.min(...times);
  return {
    ...outcomeOf(standing(all), [...warnings, ...waived].map(named)),
    asks: mergeAsks(asks),
    readers: worstFirst(results.map((result) => ({ subject: evidence.subject, ...result }))),
    modeCheck: found.modeCheck,
    evidenceAt: Number.isFinite(oldest) ? new Date(oldest).toISOString() : null,
  };
}

function assess(question: Question, scene: Scene): Partial<Assessment> & Pick<Ruling, 'modeCheck'> {
  switch (question.kind) {
    case 'proposal':
      return assessProposal(question, scene);
    case 'removal':
      return assessRemoval(question.field, scene);
    case 'deletion':
      return assessDeletion(question.version, scene);
    case 'deployment': {
      const { reads, writes, authors } = question;
      const { readership } = scene.evidence;
      const writers = [...readership.writers, ...writes.map(({ writer }) => writer)];
      const traffic = trafficOf({ ...scene.evidence, readership: { ...readership, writers } }, scene.history);
      return joinAssessments([
        ...reads.map((reader) => assessRead(reader, authors, scene, { ...scene, traffic })),
        ...writes.map((write) => assessWrite(write, authors, scene)),
      ]);
    }
    case 'trouble':
      return {
        readers: scene.evidence.readership.readers.map((reader) => ({
          reader,
          reasons: sortOut(troublesOf(reader, scene), []).introduced,
          clear: CLEAR.readsAll,
        })),
      };
  }
}

function covers(waiver: Waiver, reason: Reason): boolean {
  const agrees = (key: 'service' | 'group' | 'field') => waiver[key] === undefined || waiver[key] === reason[key];
  return waiver.code === reason.code && agrees('service') && agrees('group') && agrees('field');
}

function resultOf(own: readonly Reason[], clear: string): Pick<ReaderResult, 'verdict' | 'summary' | 'reasons'> {
  const { verdict, reasons } = outcomeOf(own);
  return { verdict, summary: reasons[0]?.problem ?? clear, reasons };
}

function mergeAsks(asks: readonly Ask[]): Ask[] {
  const byId = new Map<string, Ask>();
  for (const { finding, teams } of asks) {
    byId.set(finding.id, { finding, teams: [...new Set([...(byId.get(finding.id)?.teams ?? []), ...teams])] });
  }
  return [...byId.values()];
}
