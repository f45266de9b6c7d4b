import { applyContract } from '@/lib/features/contracts/apply-contract';
import { exportAsyncApi } from '@/lib/features/contracts/export-asyncapi';
import { getContract, listContractRevisions } from '@/lib/features/contracts/get-contract';

export const contractOperations = {
  'GET /api/environments/{env}/subjects/{subject}/contract': getContract,
  'PUT /api/environments/{env}/subjects/{subject}/contract': applyContract,
  'GET /api/environments/{env}/subjects/{subject}/contract/revisions': listContractRevisions,
  'GET /api/environments/{env}/asyncapi': exportAsyncApi,
};
