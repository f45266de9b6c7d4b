import { z } from 'zod';
import { subjectPath, versionRow } from '@/lib/adapters/schemas/registry/registry-answers';
import { jsonOf, type RawAnswer } from '@/lib/adapters/schemas/registry/registry-client';
import { Failure } from '@/lib/domain/failure';
import { parseSchema } from '@/lib/domain/formats/formats';
import { policyFor } from '@/lib/domain/policy';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { knownAuthors } from '@/lib/features/reviews/known-authors';
import { recordCheck } from '@/lib/features/reviews/record-check';
import { reviewNewVersions } from '@/lib/features/reviews/review-new-versions';
import { openSchemaReview, ruleOnProposal } from '@/lib/features/reviews/rule-on-proposal';
import { refreshSubject } from '@/lib/features/schemas/refresh-subject';
import { resolveReferences } from '@/lib/features/schemas/resolve-references';
import { loadSchema, storeSchema } from '@/lib/features/schemas/schema-store';
import { record, transact } from '@/lib/features/transact';
import { withLease } from '@/lib/features/with-lease';
import { refusal, succeeded, type Guarded } from './guarded';

const registration = versionRow.pick({ schema: true, schemaType: true, references: true }).loose();

/** A registration that exists already passes. A new one passes only if it is safe against the live registry. */
export async function guardRegistration(guarded: Guarded, subject: string): Promise<RawAnswer> {
  const { context, environment, registry, request, query } = guarded;
  const given = registration.safeParse(jsonOf(request));
  if (!given.success)
    throw new Failure('bad-input', `This is not a schema to register. ${z.prettifyError(given.error)}`);
  // Written out again, so that the registry reads the very schema that we judged, even if a key was given twice.
  const body = JSON.stringify(given.data);
  const register = () => registry.relay({ ...request, body, path: `${subjectPath(subject)}/versions${query}` });

  // Every fresh producer registers its schema again, so this must stay quick and must not need a verdict.
  const normalize = new URLSearchParams(query).get('normalize')?.toLowerCase() === 'true' ? '?normalize=true' : '';
  const isRegistered = async () =>
    succeeded(await registry.relay({ ...request, body, path: subjectPath(subject) + normalize }));
  if (await isRegistered()) return register();

  return withLease(context.db, `${environment.name}/${subject}`, async () => {
    if (await isRegistered()) return register();
    await judge(guarded, subject, given.data);
    const answer = await register();
    if (succeeded(answer)) await noteRegistration(guarded, subject, answer);
    return answer;
  });
}

async function judge({ context, environment, actor }: Guarded, subject: string, given: z.output<typeof registration>) {
  const { db } = context;
  const env = environment.name;
  const references = given.references ?? [];
  const targetOf = await refreshSubject(context, environment, subject, references);
  await reviewNewVersions(context, environment, subject);
  const source = resolveReferences(subject, { schema: given.schema, references }, targetOf);
  const sent = parseSchema(given.schemaType ?? 'AVRO', source);
  const key = { env, subject, fingerprint: fingerprintOf(sent) };

  // A client may have dropped the comments that were checked, and the findings in them with them.
  const checked = await db.checkedText.findUnique({ where: { env_subject_fingerprint: key } });
  const schema = checked ? await loadSchema(db, checked.textHash) : sent;
  const authors = await knownAuthors(db, actor);
  const ruled = await ruleOnProposal(db, environment, { subject, schema, authors }, context.now());
  const answer = await transact(context, actor, async (transaction) =>
    recordCheck(transaction, {
      env,
      kind: 'schema',
      about: subject,
      subjects: [],
      proposal: {
        fingerprint: key.fingerprint,
        textHash: await storeSchema(transaction.tx, schema.format, schema.source),
      },
      authors,
      mode: policyFor(environment.policy, subject).mode,
      answer: { ...ruled.ruling, review: await openSchemaReview(transaction, ruled, { origin: 'guard' }) },
    }),
  );
  if (answer.verdict === 'safe' || !answer.enforced) return;
  if ((await db.guardPass.count({ where: { ...key, expiresAt: { gt: context.now() } } })) > 0) return;
  throw refusal(`this schema for ${subject}`, answer, (answer.review ?? answer.check).url);
}

async function noteRegistration({ context, environment, actor }: Guarded, subject: string, answer: RawAnswer) {
  const env = environment.name;
  const summary = `Registered a schema for ${subject} through the guard`;
  await record(context, actor, {
    action: 'guard.registered',
    env,
    subject,
    summary,
    details: { answer: jsonOf(answer) },
  });
  // The registry has it, so the client must hear so. If this fails, the next sync finds the version.
  await refreshSubject(context, environment, subject)
    .then(() => reviewNewVersions(context, environment, subject))
    .catch((error: unknown) => context.log.warn({ err: error, env, subject }, "Can't read back a registered version"));
}
