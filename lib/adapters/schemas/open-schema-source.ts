import { folderSource } from './folder/folder-source';
import type { RegistryConfig } from './registry-config';
import { registryClient } from './registry/registry-client';
import { registrySource } from './registry/registry-source';
import type { SchemaSource } from './schema-source';

export async function withSchemaSource<Result>(
  config: RegistryConfig,
  use: (source: SchemaSource) => Promise<Result>,
): Promise<Result> {
  const source = 'folder' in config ? folderSource(config.folder) : registrySource(registryClient(config));
  try {
    return await use(source);
  } finally {
    await source.close();
  }
}
