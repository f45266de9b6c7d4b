import type { z } from 'zod';
import type { Jsonified } from '@/lib/domain/json';
import type { UseCase } from '@/lib/features/use-case';
import { accessOperations } from './operations/access';
import { auditOperations } from './operations/audit';
import { contractOperations } from './operations/contracts';
import { inventoryOperations } from './operations/inventory';
import { overviewOperations } from './operations/overview';
import { payloadOperations } from './operations/payloads';
import { reviewOperations } from './operations/reviews';
import { subjectOperations } from './operations/subjects';
import { systemOperations } from './operations/system';
import { topicOperations } from './operations/topics';
import { verdictOperations } from './operations/verdicts';

/**
 * The whole API: a method and path for each use case. Routes, the OpenAPI description and the typed client all derive
 * from this. A use case's input is the path's parameters, with the query (GET, DELETE) or the JSON body.
 */
const AREAS = {
  System: systemOperations,
  Overview: overviewOperations,
  Subjects: subjectOperations,
  Contracts: contractOperations,
  Topics: topicOperations,
  Inventory: inventoryOperations,
  Verdicts: verdictOperations,
  Reviews: reviewOperations,
  Payloads: payloadOperations,
  Audit: auditOperations,
  'People and tokens': accessOperations,
};

type Joined<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type UseCases = Joined<(typeof AREAS)[keyof typeof AREAS]>;
type Answers = { [Key in keyof UseCases]: Awaited<ReturnType<UseCases[Key]['execute']>> };

export type Api = {
  [Key in keyof UseCases]: { input: z.input<UseCases[Key]['input']>; output: Jsonified<Answers[Key]> };
};

export interface Operation {
  area: string;
  key: string;
  method: string;
  path: string;
  useCase: UseCase;
}

export const operations: Operation[] = Object.entries<Record<string, UseCase>>(AREAS).flatMap(([area, useCases]) =>
  Object.entries(useCases).map(([key, useCase]) => {
    const [method = '', path = ''] = key.split(' ');
    return { area, key, method, path, useCase };
  }),
);
