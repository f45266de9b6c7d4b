import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { globbySync } from 'globby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { editorSchemaOf } from './editor-schemas';

test.each([
  { file: 'configuration', samples: 'sample/readership.yaml' },
  { file: 'manifest', samples: 'sample/services/*/*.yaml' },
  { file: 'contract', samples: 'sample/contracts/*.yaml' },
])("the $file's schema takes the sample company's, and not a misspelt key", ({ file, samples }) => {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(editorSchemaOf(file));
  const values = globbySync(samples).map((path) => parse(readFileSync(path, 'utf8')));
  expect(values.length).toBeGreaterThan(0);
  for (const value of values) expect(validate(value), JSON.stringify(validate.errors)).toBe(true);
  expect(validate({ ...values[0], onwer: 'payments' })).toBe(false);
});
