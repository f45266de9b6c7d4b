import { dismissDrift } from '@/lib/features/payloads/dismiss-drift';
import { downloadFixtures, getFixtures } from '@/lib/features/payloads/get-fixtures';
import { checkRealPayloads, getPayloadChecks } from '@/lib/features/payloads/get-payload-checks';
import { getSample } from '@/lib/features/payloads/get-sample';
import { listDrift } from '@/lib/features/payloads/list-drift';
import { recordVerification } from '@/lib/features/payloads/record-verification';

export const payloadOperations = {
  'POST /api/environments/{env}/fixtures': getFixtures,
  'GET /api/environments/{env}/services/{service}/fixtures': downloadFixtures,
  'POST /api/environments/{env}/verifications': recordVerification,
  'GET /api/payload-checks': getPayloadChecks,
  'POST /api/payload-checks/real': checkRealPayloads,
  'GET /api/environments/{env}/topics/{topic}/sample': getSample,
  'GET /api/environments/{env}/drift': listDrift,
  'POST /api/environments/{env}/drift/{id}/dismissal': dismissDrift,
};
