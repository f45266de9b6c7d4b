import { Webhook } from 'standardwebhooks';
import { KIND_TITLES, type NotificationKind } from '@/lib/domain/notifications/kinds';
import type { NotifyConfig, Route } from './notify-config';

const TIMEOUT_MS = 15_000;
const SLACK_TEXT_LIMIT = 3000;

export interface Message {
  /** The same at every attempt, so that a receiver can drop a repeat. */
  id: string;
  kind: NotificationKind;
  at: Date;
  env: string | null;
  subject: string | null;
  teams: string[];
  text: string;
  url: string;
  details: object;
}

export async function sendMessage(
  { smtp }: NotifyConfig,
  { email, slack, webhook }: Route,
  message: Message,
): Promise<void> {
  const { id, kind, env, subject, text, url } = message;
  const title = [KIND_TITLES[kind], subject, env].filter(Boolean).join(' · ');

  if (email !== undefined && smtp) {
    const { createTransport } = await import('nodemailer');
    await createTransport(smtp.url).sendMail({
      from: smtp.from,
      to: email,
      subject: title,
      text: `${text}\n\n${url}\n`,
      messageId: `<${id}@${new URL(url).hostname}>`,
    });
  }
  if (slack !== undefined) {
    // Only plain text holds what users wrote, so that it can't mention anyone or pose as a link.
    const plain = (words: string) => ({ type: 'plain_text', text: words.slice(0, SLACK_TEXT_LIMIT), emoji: false });
    const blocks = [
      { type: 'section', text: plain(`${title}\n${text}`) },
      { type: 'section', text: { type: 'mrkdwn', text: `<${url}|Open in Readership>` } },
    ];
    await post(slack, JSON.stringify({ text: KIND_TITLES[kind], blocks }));
  }
  if (webhook) {
    const [body, now] = [JSON.stringify(message), new Date()];
    const signer = new Webhook(webhook.secret, webhook.secret.startsWith('whsec_') ? undefined : { format: 'raw' });
    await post(webhook.url, body, {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signer.sign(id, now, body),
    });
  }
}

async function post(url: string, body: string, headers: Record<string, string> = {}): Promise<void> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body,
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await response.body?.cancel();
  // Only the origin, since a Slack address is itself the secret.
  if (!response.ok) throw new Error(`${new URL(url).origin} answered ${response.status}`);
}
