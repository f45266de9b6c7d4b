import type { RegistryNode } from './registry-node';

/** What the rules for a pair of nodes report to. One kind only decides, and another explains. */
export interface Judge {
  /** Nothing more that is reported can change the result. */
  readonly isDone: boolean;
  /** Every pair of branches is to be tried, as the registry does, since any of them may make it throw. */
  readonly isThorough: boolean;
  /** Whether a pair passes, with nothing reported. */
  passes(writer: RegistryNode, reader: RegistryNode): boolean;
  /** Reports the refusals of a pair within this one, beneath the property if one is named. */
  compare(writer: RegistryNode, reader: RegistryNode, property?: string): boolean;
  /** `why` is a clause about "the reader" and "the writer". */
  refuse(code: string, why: string, property?: string): void;
  /** The registry would throw here. */
  throws(why: string): void;
  /** The registry's choice here is left to chance. Says whether to take the other way this time. */
  takesOtherWay(why: string): boolean;
}
