import { ENV, fieldsOf, manifestOf, range, schemaOf, subjectName, teamOf, topicName, VERSIONS } from './estate';
import { PASSWORD } from './serve-site';
import type { Visitor } from './visitor';

const IN_ENV = '/api/environments/{env}';
const reason = 'For the benchmark';

/** Each round changes things of its own, so that none is a repeat, which would be quicker. Gives ids to read. */
export async function playWrites(visitor: Visitor, round: number): Promise<{ review: number; check: number }> {
  await playAccess(visitor, round);
  await playInventory(visitor, round);
  await playFields(visitor, round);
  return playReview(visitor, round);
}

async function playAccess(visitor: Visitor, round: number): Promise<void> {
  const email = `member-${round}@example.com`;
  const { url } = await visitor.call('POST /api/invitations', { email, role: 'member' });
  const token = new URL(url).searchParams.get('token');
  await visitor.call('GET /api/invitation', { token });
  await visitor.visit('GET /welcome', { token });
  await visitor.call('POST /api/invitation/accept', { token, password: PASSWORD });
  await visitor.call('PUT /api/people/{email}', { email, role: 'viewer', teams: ['team-1'] });
  await visitor.call('DELETE /api/people/{email}', { email });
  const { id } = await visitor.call('POST /api/tokens', { name: 'pipeline', scopes: ['read'] });
  await visitor.call('DELETE /api/tokens/{id}', { id });
  await visitor.call('POST /api/notifications/read');
}

async function playInventory(visitor: Visitor, round: number): Promise<void> {
  const { size } = visitor.site;
  const built = { version: `1.${round}`, manifest: manifestOf(size, 1) };
  await visitor.call('POST /api/service-versions', built);
  await visitor.call(`POST ${IN_ENV}/can-i-deploy`, built);
  await visitor.call(`POST ${IN_ENV}/fixtures`, built);
  await visitor.call(`POST ${IN_ENV}/verifications`, { ...built, passed: true });
  await visitor.call(`POST ${IN_ENV}/deployments`, built);
  const deployments = range(10).map((n) => ({ service: `service-${n}`, version: '1' }));
  await visitor.call(`PUT ${IN_ENV}/deployments`, { team: teamOf(0), deployments });
  await visitor.call(`POST ${IN_ENV}/undeployments`, { service: 'service-1', version: built.version });

  const groups = [`group-${size.groups - 3 - round}`];
  await visitor.call(`POST ${IN_ENV}/claims`, { groups, service: 'service-2' });
  await visitor.call(`POST ${IN_ENV}/releases`, { groups });
  await visitor.call(`POST ${IN_ENV}/retirements`, { groups, reason });
  const subject = subjectName(size.subjects - 2);
  await visitor.call(`PUT ${IN_ENV}/subjects/{subject}/unread`, { subject, reason });
  await visitor.call(`DELETE ${IN_ENV}/subjects/{subject}/unread`, { subject });
}

async function playFields(visitor: Visitor, round: number): Promise<void> {
  const subject = subjectName(2 * round);
  await visitor.call(`PUT ${IN_ENV}/subjects/{subject}/contract`, { subject, contract: { eventId: 'field_2' } });
  await visitor.call(`PUT ${IN_ENV}/subjects/{subject}/fields/{path}/deprecation`, { subject });
  await visitor.call(`DELETE ${IN_ENV}/subjects/{subject}/fields/{path}/deprecation`, { subject });

  const now = new Date();
  const place = { env: ENV, topic: topicName(round), subject, field: 'field_0', partition: 0, offset: 0 };
  const { id } = await visitor.site.db.drift.create({
    data: { ...place, kind: 'scale', factor: 100, chart: '[]', beganAt: now, settledAt: now, foundAt: now },
  });
  await visitor.call(`POST ${IN_ENV}/drift/{id}/dismissal`, { id, reason });
}

/** The proposal changes a unit, drops a field that is in use, and adds another. */
async function playReview(visitor: Visitor, round: number): Promise<{ review: number; check: number }> {
  const fields = fieldsOf(VERSIONS + 1)
    .filter(({ name }) => name !== 'field_1')
    .map((field) => ({ ...field, doc: field.doc.replace('cents', 'dollars') }));
  const proposal = { subject: subjectName(2 * round), format: 'AVRO', schema: schemaOf(2 * round, fields) };
  await visitor.call(`POST ${IN_ENV}/subjects/{subject}/diff`, proposal);
  const checked = await visitor.call(`POST ${IN_ENV}/subjects/{subject}/checks`, proposal);
  const check = checked.check.id;
  const signer = { as: 'signer' } as const;

  const { code, service, group, field } = checked.reasons.find(({ verdict }) => verdict === 'blocked') ?? {};
  const terms = { check, code, service, group, field, reason, expiresAt: new Date(Date.now() + 3_600_000) };
  const waiver = await visitor.call('POST /api/waivers', terms, signer);
  await visitor.call('DELETE /api/waivers/{id}', { id: waiver.id }, signer);
  await visitor.call('POST /api/payload-checks/real', { check });

  const { diff } = await visitor.call('GET /api/checks/{id}', { id: check });
  const marked = await visitor.call('POST /api/marked-changes', { check, change: diff?.changes.at(-1)?.id, reason });
  const id = marked.review?.id ?? NaN;
  await visitor.call('POST /api/reviews/{id}/comments', { id, text: reason });
  await visitor.call('POST /api/reviews/{id}/recheck', { id });
  await visitor.call(
    'POST /api/reviews/{id}/decisions',
    { id, decision: 'request-changes', findings: [], reason },
    signer,
  );
  const decision = (await visitor.call('GET /api/reviews/{id}', { id })).decisions[0]?.id;
  await visitor.call('POST /api/reviews/{id}/decisions/{decision}/revoke', { id, decision, reason }, signer);
  await visitor.call('POST /api/reviews/{id}/withdraw', { id, reason });
  await visitor.call(`POST ${IN_ENV}/subjects/{subject}/checks`, proposal, { variant: 'again' });
  return { review: id, check };
}
