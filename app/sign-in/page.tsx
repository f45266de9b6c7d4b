import { parseAsString } from 'nuqs/server';
import { SignIn } from '@/components/access/sign-in';
import { apiPage } from '@/components/frame/api-page';
import { returnAddress } from '@/lib/client/routes';

export default apiPage(async ({ readFilters, prefetch }) => {
  const { next, error } = readFilters({ next: parseAsString, error: parseAsString });
  return (
    <SignIn
      options={await prefetch('GET /api/sign-in-options', {})}
      next={returnAddress(next)}
      refused={error !== null}
    />
  );
});
