import { type Contract, personalFields, termsOfField } from '@/lib/domain/contracts/contract';
import { formatPath, parsePath } from '@/lib/domain/schema/field-path';

/** What the contract says of a field, or else of the nearest field above it. Nothing where nobody has said. */
export function isPersonal(contract: Contract, path: string): boolean | undefined {
  for (const names = parsePath(path); names.length > 0; names.pop()) {
    const { personal } = termsOfField(contract, formatPath(names));
    if (personal !== undefined) return personal;
  }
  return undefined;
}

/** A real value is shown only where the contract clears its field, and everything beneath it. */
export function mayShow(contract: Contract, path: string): boolean {
  return isPersonal(contract, path) === false && !personalFields(contract).some((each) => each.startsWith(`${path}.`));
}
