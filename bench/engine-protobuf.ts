import protobufjs from 'protobufjs';
import type { Source } from '@/lib/domain/formats/format';
import { benchMatrices } from './support/bench-matrices';

/** At its quickest: it keeps no comments and resolves no names, and we do both. */
function parseWithProtobufjs({ schema, references = [] }: Source): void {
  const root = new protobufjs.Root();
  for (const file of [...references, { schema }]) protobufjs.parse(file.schema, root, { keepCase: true });
}

benchMatrices({ format: 'PROTOBUF', peer: 'protobufjs', parse: parseWithProtobufjs });
