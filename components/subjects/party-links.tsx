import type { ReactNode } from 'react';
import { ServiceLink } from '@/components/ui/name-links';
import { partiesInWords, partyName, type NamedParty } from '@/lib/domain/usage/party-name';

export function PartyLinks({ parties, limit = 3 }: { parties: readonly NamedParty[]; limit?: number }): ReactNode {
  return (
    <span title={parties.length > limit ? partiesInWords(parties) : undefined}>
      {parties.slice(0, limit).map((party, index) => (
        <span key={partyName(party)}>
          {index > 0 && ', '}
          <ServiceLink service={party.service}>{partyName(party)}</ServiceLink>
        </span>
      ))}
      {parties.length > limit && <span className="text-muted"> and {parties.length - limit} more</span>}
    </span>
  );
}
