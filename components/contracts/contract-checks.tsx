import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { ServiceLink, TopicLink } from '@/components/ui/name-links';
import { StatusBadge } from '@/components/ui/status-badge';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { formatCount } from '@/lib/client/format';
import type { ContractCheck } from '@/lib/domain/contracts/check-contract';
import { CHECK_VERDICTS } from '@/lib/domain/contracts/words';

const RESULT_WORDS = { holds: 'Holds', broken: 'Broken', unknown: 'Unknown' };

export function ContractChecks({ checks }: { checks: readonly ContractCheck[] }): ReactNode {
  const worst = checks[0]?.result;
  if (worst === undefined) return null;
  const share = `${checks.filter(({ result }) => result === worst).length} of ${formatCount(checks.length, 'check')}`;
  const titles = {
    holds: 'the evidence agrees with every promise that can be checked',
    broken: `the evidence fails ${share}`,
    unknown: `there is no evidence for ${share}`,
  };
  return (
    <>
      <VerdictBanner verdict={CHECK_VERDICTS[worst]} word={RESULT_WORDS[worst]} title={titles[worst]} />
      <Card flush>
        {checks.map((check, index) => (
          <div key={index} className="grid grid-cols-[6rem_1fr] items-start px-4 py-2">
            <span>
              <StatusBadge status={CHECK_VERDICTS[check.result]}>{RESULT_WORDS[check.result]}</StatusBadge>
            </span>
            <p className="min-w-0 wrap-anywhere">
              <Message {...check} />
            </p>
          </div>
        ))}
      </Card>
    </>
  );
}

/** With the topic or service that it is about as a link. */
function Message({ message, topic, service }: ContractCheck): ReactNode {
  const name = topic ?? service ?? '';
  const at = ` ${message}`.indexOf(` ${name} `);
  if (name === '' || at < 0) return message;
  return (
    <>
      {message.slice(0, at)}
      {topic === undefined ? <ServiceLink service={name} /> : <TopicLink topic={name} />}
      {message.slice(at + name.length)}
    </>
  );
}
