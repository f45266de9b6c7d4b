import { apiPage } from '@/components/frame/api-page';
import { FieldAudit } from '@/components/verdicts/field-audit';
import { planFilters } from '@/components/verdicts/field-filters';

export default apiPage<'env' | 'subject' | 'path'>(
  async ({ params: { env, subject, path }, readFilters, prefetch }) => {
    await prefetch('GET /api/environments/{env}/subjects/{subject}/fields/{path}', {
      env,
      subject,
      path,
      ...readFilters(planFilters),
    });
    await prefetch('GET /api/environments/{env}/drift', { env, subject, field: path, all: true });
    return <FieldAudit env={env} subject={subject} path={path} />;
  },
);
