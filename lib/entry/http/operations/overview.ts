import { countWaitingReviews } from '@/lib/features/overview/count-waiting-reviews';
import { getOverview } from '@/lib/features/overview/get-overview';
import { searchNames } from '@/lib/features/overview/search-names';

export const overviewOperations = {
  'GET /api/environments/{env}/overview': getOverview,
  'GET /api/environments/{env}/search': searchNames,
  'GET /api/environments/{env}/waiting-reviews': countWaitingReviews,
};
