import type { ApiOutput } from '@/lib/client/api';

export type ContractData = ApiOutput<'GET /api/environments/{env}/subjects/{subject}/contract'>;

export interface SubjectProps {
  env: string;
  subject: string;
}
