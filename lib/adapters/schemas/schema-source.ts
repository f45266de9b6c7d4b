import type { Mode } from '@/lib/domain/compatibility/modes';
import type { FormatName } from '@/lib/domain/formats/format';

export interface Reference {
  name: string;
  subject: string;
  version: number;
}

export interface VersionBody {
  schemaId: number | null;
  guid: string | null;
  format: FormatName;
  schema: string;
  references: Reference[];
  metadata: object | null;
}

export interface ListedVersion {
  version: number;
  deleted: boolean;
  /** Left out where it is known already, and would cost a request. */
  body?: VersionBody | undefined;
}

/** What earlier syncs found, by subject and version. */
export type KnownVersions = ReadonlyMap<string, ReadonlyMap<number, { schemaId: number | null; deleted: boolean }>>;

export interface Listing {
  /** Every version of each subject that could be read. A subject that is known to be gone has none. */
  subjects: Map<string, ListedVersion[]>;
  /** Why each of the others couldn't. */
  failures: Map<string, string>;
  /** Why there may be subjects that we weren't told of. */
  gap?: string | undefined;
  /** Asks whether the listing still holds. Given only for a whole one, and where asking costs far less than listing. */
  isCurrent?: (() => Promise<boolean>) | undefined;
}

/** A registry, or a folder of files. Its methods throw a `Failure` that names the cause. */
export interface SchemaSource {
  list(known: KnownVersions): Promise<Listing>;
  /** One subject's versions as they are now; none if there is no such subject. */
  listSubject(subject: string, known: KnownVersions): Promise<ListedVersion[]>;
  globalMode(): Promise<Mode>;
  /** Nothing where the subject inherits the global mode. */
  ownMode(subject: string): Promise<Mode | undefined>;
  /** How many subjects' modes one sync may ask for. */
  modesPerSync: number;
}
