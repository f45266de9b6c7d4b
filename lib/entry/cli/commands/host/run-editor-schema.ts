import { editorSchemaOf } from '@/lib/features/operations/editor-schemas';

export function runEditorSchema(file: string): void {
  console.log(JSON.stringify(editorSchemaOf(file), null, 2));
}
