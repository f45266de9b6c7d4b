import type { Codec } from './codec';
import type { FormatName } from './format';

export const codecs = {} as unknown as Record<FormatName, Codec>;
