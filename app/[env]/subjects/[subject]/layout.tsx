import { apiPage } from '@/components/frame/api-page';
import { SubjectHeader } from '@/components/subjects/subject-header';

export default apiPage<'env' | 'subject'>(async ({ params: { env, subject }, prefetch, children }) => {
  await prefetch('GET /api/environments/{env}/subjects/{subject}', { env, subject });
  return (
    <>
      <SubjectHeader env={env} subject={subject} />
      {children}
    </>
  );
});
