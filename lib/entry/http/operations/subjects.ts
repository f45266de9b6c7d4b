import { getDiff } from '@/lib/features/subjects/get-diff';
import { getMatrix, getMatrixCell } from '@/lib/features/subjects/get-matrix';
import { getSubject } from '@/lib/features/subjects/get-subject';
import { getVersion } from '@/lib/features/subjects/get-version';
import { listSubjects } from '@/lib/features/subjects/list-subjects';
import { listVersions } from '@/lib/features/subjects/list-versions';
import { previewProposal } from '@/lib/features/subjects/preview-proposal';

export const subjectOperations = {
  'GET /api/environments/{env}/subjects': listSubjects,
  'GET /api/environments/{env}/subjects/{subject}': getSubject,
  'GET /api/environments/{env}/subjects/{subject}/versions': listVersions,
  'GET /api/environments/{env}/subjects/{subject}/tree': getVersion,
  'GET /api/environments/{env}/subjects/{subject}/diff': getDiff,
  'POST /api/environments/{env}/subjects/{subject}/diff': previewProposal,
  'GET /api/environments/{env}/subjects/{subject}/matrix': getMatrix,
  'GET /api/environments/{env}/subjects/{subject}/matrix/cell': getMatrixCell,
};
