import { listFields } from '@/lib/domain/schema/find-fields';
import { pathsOverlap } from '@/lib/domain/schema/field-path';
import { assessRemoval } from './assess-removal';
import { gapsOf } from './gaps';
import { lensOf } from './history';
import type { Scene } from './scene';

const MAX_FIELDS = 5000;
/** For one subject: past this, the list would hide every other subject's. */
const MAX_UNUSED = 100;

/** The outermost fields of the latest version that nobody uses. None while a reader may be unknown to us. */
export function findUnusedFields(scene: Scene): { field: string; requiredBy: number }[] {
  const { evidence, history } = scene;
  const latest = history.latest?.schema;
  const lenses = evidence.readership.readers.map((reader) => lensOf(reader, history));
  const hasGap = gapsOf(evidence).some(({ code }) => code !== 'stale-evidence');
  if (!latest || hasGap || lenses.length === 0 || lenses.includes(undefined)) return [];

  const links = lenses.flatMap((lens) => history.links(lens?.schema ?? latest, latest, { uses: lens?.uses }));
  const used = new Set(links.map(({ counterpart }) => counterpart));
  const candidates: string[] = [];
  for (const { path, field } of listFields(latest.model, MAX_FIELDS)) {
    const last = candidates.at(-1);
    if (!used.has(field) && (last === undefined || !pathsOverlap(last, path))) candidates.push(path);
  }

  // The links above look at the latest version alone, and a reader may know the field by an older name.
  return candidates.slice(0, MAX_UNUSED).flatMap((field) => {
    const { readers } = assessRemoval(field, scene);
    const blocking = readers.filter(({ reasons }) => reasons.length > 0);
    const onlyRequired = blocking.every(({ reasons }) => reasons.every(({ code }) => code === 'needs-field'));
    return onlyRequired ? [{ field, requiredBy: blocking.length }] : [];
  });
}
