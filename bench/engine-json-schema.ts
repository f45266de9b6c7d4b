import { benchMatrices } from './support/bench-matrices';

benchMatrices({
  format: 'JSON',
  peer: 'JSON.parse',
  parse({ schema, references = [] }) {
    for (const file of [...references, { schema }]) JSON.parse(file.schema);
  },
});
