import { folderSource } from './folder/folder-source';
import type { RegistryConfig } from './registry-config';
import { registryClient } from './registry/registry-client';
import { registrySource } from './registry/registry-source';
import type { SchemaSource } from './schema-source';

export function openSchemaSource(config: RegistryConfig): SchemaSource {
  return 'folder' in config ? folderSource(config.folder) : registrySource(registryClient(config));
}
