import { listInWords } from '@/lib/domain/diff/differences';
import type { Party } from '@/lib/domain/inventory/readership';

export type NamedParty = Pick<Party, 'service' | 'serviceVersion'>;

/** "billing 1.4.2". */
export function partyName({ service, serviceVersion }: NamedParty): string {
  return serviceVersion === undefined ? service : `${service} ${serviceVersion}`;
}

export function partiesInWords(parties: readonly NamedParty[]): string {
  return listInWords(parties.map(partyName));
}

/** A service version may read one subject several times, and is listed once. */
export function addParty(parties: NamedParty[], { service, serviceVersion }: NamedParty): void {
  if (!parties.some((each) => each.service === service && each.serviceVersion === serviceVersion)) {
    parties.push({ service, serviceVersion });
  }
}
