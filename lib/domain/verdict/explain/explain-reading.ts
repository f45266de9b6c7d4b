import type { Reader, Writer } from '@/lib/domain/inventory/readership';
import type { Harm } from '../harms';
import type { Written } from '../history';
import type { BlindSpot, Encounter } from '../outlook';
import type { Route } from '../traffic';
import type { Reason } from '../verdict';
import {
  endOf,
  endOfRoutes,
  firstPositions,
  howToListUses,
  listOf,
  nameOf,
  nameOfWritten,
  positionsOf,
  reasonAbout,
  reasonOf,
  sentenceOf,
  timeOf,
  waitingFor,
  whereOf,
} from './explain';
import { describeBacklog } from './explain-backlog';

interface HarmWords extends Pick<Reason, 'code' | 'verdict' | 'problem'> {
  /** What the writer's side can do, and what the reader's can. */
  writerStep: string;
  readerStep: string;
}

function describeHarm(reader: Reader, harm: Harm, data: string): HarmWords {
  const { field } = harm;
  const [name, service] = [nameOf(reader), reader.service];
  const leave = field === '' ? 'Keep the schema readable' : `Leave ${field} as it was`;
  const keep = `Keep writing ${field}`;
  switch (harm.kind) {
    case 'fails': {
      const problem = `${name} cannot read ${data}: ${harm.breakage.message}.`;
      return harm.breakage.missingField
        ? {
            code: 'needs-field',
            verdict: 'blocked',
            problem,
            writerStep: keep,
            readerStep: `drop ${field} from the schema of ${service}, or make it optional there`,
          }
        : {
            code: 'cannot-read',
            verdict: 'blocked',
            problem,
            writerStep: leave,
            readerStep: `give ${service} a schema that reads it`,
          };
    }
    case 'garbles':
      return {
        code: 'cannot-read',
        verdict: 'blocked',
        problem: `${name} would misread ${data}: ${harm.breakage.message}.`,
        writerStep: leave,
        readerStep: `give ${service} a schema that reads it`,
      };
    case 'garbles-unused':
      return {
        code: 'unused-field-garbled',
        verdict: 'safe',
        problem: `${name} would misread ${field} in ${data}, but doesn't use it: ${harm.breakage.message}.`,
        writerStep: leave,
        readerStep: `update the schema of ${service} before it uses ${field}`,
      };
    case 'loses':
    case 'may-lose': {
      const fate = harm.renamedTo === undefined ? `is gone from ${data}` : `is called ${harm.renamedTo} in ${data}`;
      return harm.kind === 'loses'
        ? {
            code: 'uses-field',
            verdict: 'blocked',
            problem: `${name} ${reader.uses ? 'uses' : 'lists no uses, so counts as using'} ${field}, which ${fate}: it would lose the value in silence.`,
            writerStep: keep,
            readerStep: `move ${service} off ${field} and list its uses without it`,
          }
        : {
            code: 'unknown-uses',
            verdict: 'unknown',
            problem: `${field} ${fate}, and ${name} has declared neither a schema nor the fields that it uses.`,
            writerStep: keep,
            readerStep: howToListUses(reader),
          };
    }
    case 'retyped':
      return {
        code: 'unknown-schema',
        verdict: 'unknown',
        problem: `${field} goes from ${harm.from} to ${harm.to} in ${data}, and ${name} has no schema to show that it copes.`,
        writerStep: leave,
        readerStep: `declare a schema for ${service}, or list its uses without ${field}`,
      };
  }
}

/** Harm that a schema would do if it were written. */
export function explainChange(reader: Reader, harm: Harm, { version }: Written, data: string): Reason {
  const { writerStep, readerStep, ...words } = describeHarm(reader, harm, data);
  const nextStep = `${writerStep}, or first ${readerStep}.`;
  return reasonAbout(reader, { ...words, nextStep, field: harm.field || undefined, writerVersion: version });
}

/** Harm that lies ahead of a reader. */
export function explainEncounters(reader: Reader, harm: Harm, encounters: [Encounter, ...Encounter[]]): Reason {
  const [
    {
      written,
      certain,
      routes: [first],
    },
  ] = encounters;
  const routes = encounters.flatMap((each) => each.routes);
  const { code, verdict, problem, readerStep } = describeHarm(
    reader,
    harm,
    listOf(encounters.map((each) => nameOfWritten(each.written))),
  );
  const positions = positionsOf(routes);
  const { endsAt, sentence } = waitingFor(endOfRoutes(routes));
  const producer = routes.find(({ kind }) => kind === 'producer') ?? first;
  const how = [...new Set([first, producer])].map((route) => describeRoute(route, whereOf(positions), reader));
  const mayOnly = !certain && verdict === 'blocked';
  return reasonAbout(reader, {
    code: mayOnly ? 'may-not-read' : code,
    verdict: mayOnly ? 'unknown' : verdict,
    problem: `${problem} ${how.join(' ')}`,
    nextStep: `${sentenceOf(readerStep)}${verdict === 'safe' ? '' : ` ${sentence}`}`,
    field: harm.field || undefined,
    writerVersion: written.version,
    positions: positions.length > 0 ? positions : undefined,
    endsAt,
  });
}

function describeRoute(route: Route, where: string, { replaysFrom, group }: Reader): string {
  switch (route.kind) {
    case 'ahead':
      return `Such records lie ahead of it in ${where}.`;
    case 'replay':
      return `It replays, and such records are retained in ${where}.`;
    case 'archive':
      return `It replays an archive from v${replaysFrom} on.`;
    case 'newest':
      return 'The newest record is of that kind, so more will come.';
    case 'latest':
      return 'The latest version is of that kind, and no record shows that another is written.';
    case 'producer': {
      const { countsUntil } = route.writer;
      const replaced = countsUntil ? `, and though replaced it counts until ${timeOf(countsUntil)}` : '';
      return `${nameOf(route.writer)} writes it${replaced}.`;
    }
    case 'recent':
      return 'Such records were written recently, so a producer may still write them.';
    case 'backlog':
      return describeBacklog(route.queue, group);
    case 'registered':
      return 'That is registered and newer than the newest record, so a producer may start to write it.';
  }
}

export function explainAsLatest(reason: Reason): Reason {
  return reasonOf({
    ...reason,
    problem: `With the proposed schema as its latest, ${reason.problem}`,
    nextStep: `Keep the schema able to read that data, or first pin ${reason.service} to a version.`,
  });
}

/** What we can't see of a log, and what would let us. */
export function describeBlindSpot(
  spot: BlindSpot,
): Pick<Reason, 'code' | 'problem' | 'nextStep' | 'topic' | 'positions' | 'endsAt'> {
  const { topic } = spot;
  switch (spot.kind) {
    case 'unread':
      return {
        code: 'unread-offsets',
        topic,
        positions: spot.positions,
        problem: `Records have not been read yet in ${whereOf(spot.positions)}.`,
        nextStep: "Run sync --wait, or raise the log's byte budgets.",
      };
    case 'unresolved': {
      const positions = firstPositions(spot.positions);
      const { endsAt, sentence } = waitingFor(endOf(spot.until));
      return {
        code: 'unresolved-records',
        topic,
        positions,
        endsAt,
        problem: `Records in ${whereOf(positions)} have a schema id that the registry doesn't know (${listOf(spot.schemaRefs)}).`,
        nextStep: `Restore that schema, or move the group past those records. ${sentence}`,
      };
    }
    case 'unavailable':
      return {
        code: 'log-unavailable',
        topic,
        problem: `${spot.partition === undefined ? topic : `Partition ${spot.partition} of ${topic}`} can't be read: ${spot.problem.replace(/\.$/, '')}.`,
        nextStep: 'Put that right, then run sync --wait.',
      };
    case 'no-topic':
      return {
        code: 'log-unavailable',
        topic,
        problem: `No log of this environment shows ${topic ?? 'the records'}.`,
        nextStep: "Check the topic's name, and that a configured log holds it, then run sync --wait.",
      };
  }
}

export function explainBlindSpot(reader: Reader, spot: BlindSpot, unreadable: readonly number[]): Reason {
  const words = describeBlindSpot(spot);
  const stake =
    unreadable.length === 0
      ? `${nameOf(reader)} will meet them.`
      : `What lies ahead of ${nameOf(reader)} may hold ${listOf(unreadable.map((version) => `v${version}`))}, which it cannot read.`;
  return reasonAbout(reader, { ...words, verdict: 'unknown', problem: `${words.problem} ${stake}` });
}

export function explainUnknownSchema(party: Reader | Writer, verb: 'reads' | 'writes'): Reason {
  const { schema } = party;
  const why =
    schema.kind === 'unknown'
      ? schema.why.replace(/\.$/, '')
      : schema.kind === 'latest'
        ? 'it follows the latest version, and the subject has none that parses'
        : 'its manifest names none';
  return reasonAbout(party, {
    code: 'unknown-schema',
    verdict: 'unknown',
    problem: `The schema that ${nameOf(party)} ${verb} with is not known: ${why}.`,
    nextStep: `Publish a manifest for ${nameOf(party)} that names a schema file or a registered version.`,
  });
}

export function explainUnreadable({ version }: Written, reader?: Reader): Reason {
  const parts = {
    code: 'unreadable-version',
    verdict: 'unknown',
    writerVersion: version,
    problem: `v${version} can't be parsed, so ${reader ? `whether ${nameOf(reader)} can read it is not known` : 'nothing can be compared with it'}.`,
    nextStep: "See the cause on the subject's page, and restore the version or what it refers to.",
  } as const;
  return reader ? reasonAbout(reader, parts) : reasonOf(parts);
}
