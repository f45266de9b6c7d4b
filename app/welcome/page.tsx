import { parseAsString } from 'nuqs/server';
import { Welcome } from '@/components/access/welcome';
import { apiPage } from '@/components/frame/api-page';
import { Problem } from '@/components/ui/problem';

export default apiPage(async ({ readFilters, prefetch }) => {
  const { token } = readFilters({ token: parseAsString });
  if (!token) return <Problem title="This link is incomplete">Open the whole link that you were given.</Problem>;
  return <Welcome token={token} invitation={await prefetch('GET /api/invitation', { token })} />;
});
