import { flattenOptions } from './flatten-options';
import type { FileNode, OptionNode } from './syntax';

/** The features of editions that bear on the wire. proto2 and proto3 are fixed sets of them. */
export interface Features {
  field_presence: string;
  enum_type: string;
  repeated_field_encoding: string;
  utf8_validation: string;
  message_encoding: string;
}

const EDITIONS: Features = {
  field_presence: 'EXPLICIT',
  enum_type: 'OPEN',
  repeated_field_encoding: 'PACKED',
  utf8_validation: 'VERIFY',
  message_encoding: 'LENGTH_PREFIXED',
};

export const DEFAULT_FEATURES: Record<FileNode['syntax'], Features> = {
  proto2: { ...EDITIONS, enum_type: 'CLOSED', repeated_field_encoding: 'EXPANDED', utf8_validation: 'NONE' },
  proto3: { ...EDITIONS, field_presence: 'IMPLICIT' },
  editions: EDITIONS,
};

export function withFeatures(inherited: Features, options: readonly OptionNode[]): Features {
  if (!options.some(({ name }) => name[0] === 'features')) return inherited;
  const set = flattenOptions(options);
  const features = { ...inherited };
  for (const name of Object.keys(features) as (keyof Features)[]) {
    features[name] = set.get(`features.${name}`) ?? inherited[name];
  }
  return features;
}
