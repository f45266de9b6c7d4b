import { parseAsStringLiteral } from 'nuqs/server';
import { People } from '@/components/access/people';
import { Teams } from '@/components/access/teams';
import { Tokens } from '@/components/access/tokens';
import { apiPage } from '@/components/frame/api-page';
import { PageHeader } from '@/components/ui/page-header';
import { listFilters } from '@/lib/client/filters';
import { routes } from '@/lib/client/routes';
import { refusalOf } from '@/lib/domain/access/permissions';

const TABS = [
  { tab: 'people', label: 'People', permission: 'people' },
  { tab: 'teams', label: 'Teams', permission: 'read' },
  { tab: 'tokens', label: 'API tokens', permission: 'tokens' },
] as const;

export default apiPage(async ({ readFilters, prefetch }) => {
  const [{ actor }] = await Promise.all([prefetch('GET /api/session', {}), prefetch('GET /api/teams', {})]);
  const allowed = TABS.filter(({ permission }) => !refusalOf(actor, permission));
  const { tab: shown = allowed[0]?.tab } = readFilters({ tab: parseAsStringLiteral(TABS.map(({ tab }) => tab)) });
  if (shown === 'people') await prefetch('GET /api/people', readFilters(listFilters));
  if (shown === 'tokens') await prefetch('GET /api/tokens', {});
  return (
    <>
      <PageHeader
        title="Settings"
        description="Who has access. Environments and their policies are set in the server’s readership.yaml."
        tabs={allowed.map(({ tab, label }) => ({ label, href: routes.settings({ tab }), current: tab === shown }))}
      />
      {shown === 'people' && <People />}
      {shown === 'teams' && <Teams />}
      {shown === 'tokens' && <Tokens />}
    </>
  );
});
