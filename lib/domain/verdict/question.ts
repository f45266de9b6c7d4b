import type { Schema } from '@/lib/domain/formats/format';
import type { Reader, Writer } from '@/lib/domain/inventory/readership';
import type { Finding } from '@/lib/domain/meaning/finding';

export type Question = ProposalQuestion | DeploymentQuestion | RemovalQuestion | DeletionQuestion | TroubleQuestion;

/** May this schema be registered? */
export interface ProposalQuestion {
  kind: 'proposal';
  schema: Schema;
  /** Measured from the last approved or baseline version. */
  findings: readonly Finding[];
  /** The known people behind the request, by e-mail address in lower case. */
  authors: readonly string[];
}

/** May a service version with these reads and writes of the subject run here? */
export interface DeploymentQuestion {
  kind: 'deployment';
  reads: readonly Reader[];
  /** Each with its schema's findings, measured as a proposal's are. */
  writes: readonly { writer: Writer; findings: readonly Finding[] }[];
  authors: readonly string[];
}

/** Who still blocks this field's removal? */
interface RemovalQuestion {
  kind: 'removal';
  field: string;
}

/** May this version be deleted from the registry? */
interface DeletionQuestion {
  kind: 'deletion';
  version: number;
}

/** Which deployed readers will meet a record that they can't read, if nobody does anything? */
interface TroubleQuestion {
  kind: 'trouble';
}
