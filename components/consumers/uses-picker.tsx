'use client';

import { useState, type ReactNode } from 'react';
import { FieldPath } from '@/components/ui/field-path';
import { Checkbox, FieldGroup } from '@/components/ui/fields';
import type { FormValues } from '@/components/ui/form';
import { Loaded } from '@/components/ui/loaded';
import { useApi } from '@/lib/client/use-api';

interface Props {
  env: string;
  subject: string;
  stated: readonly string[] | null;
}

const FILTER_FROM = 12;
const MAX_SHOWN = 300;

/** The paths that were ticked, or nothing where they are not known. */
export function usesOf(form: FormValues): string[] | undefined {
  return form.text('knows') === 'yes' ? form.all('uses') : undefined;
}

export function UsesPicker({ env, subject, stated }: Props): ReactNode {
  const [knows, setKnows] = useState(stated !== null);
  return (
    <FieldGroup
      label={
        <>
          Fields that it uses of <span className="font-mono wrap-anywhere">{subject}</span>
        </>
      }
    >
      <input type="hidden" name="subject" value={subject} />
      <Checkbox
        type="radio"
        name="knows"
        value="no"
        checked={!knows}
        onChange={() => setKnows(false)}
        label="Not known yet"
        hint="The removal of any field stays unknown."
      />
      <Checkbox
        type="radio"
        name="knows"
        value="yes"
        checked={knows}
        onChange={() => setKnows(true)}
        label="Only these fields"
        hint="It won’t block the removal of any other."
      />
      {knows && <PathList env={env} subject={subject} stated={stated} />}
    </FieldGroup>
  );
}

function PathList({ env, subject, stated }: Props): ReactNode {
  const [ticked, setTicked] = useState(stated ?? []);
  const [filter, setFilter] = useState('');
  return (
    <div className="mt-2 space-y-2">
      {ticked.map((path) => (
        <input key={path} type="hidden" name="uses" value={path} />
      ))}
      <Loaded query={useApi('GET /api/environments/{env}/subjects/{subject}/paths', { env, subject })}>
        {({ paths }) => {
          const matching = paths.filter((path) => path.toLowerCase().includes(filter.toLowerCase()));
          return (
            <>
              {paths.length > FILTER_FROM && (
                <input
                  type="search"
                  aria-label="Filter fields"
                  placeholder="Filter fields"
                  className="w-full control"
                  onChange={(event) => setFilter(event.target.value)}
                  onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
                />
              )}
              <div className="max-h-52 overflow-y-auto rounded-md border px-3 py-1.5">
                {matching.slice(0, MAX_SHOWN).map((path) => (
                  <Checkbox
                    key={path}
                    label={<FieldPath path={path} />}
                    checked={ticked.includes(path)}
                    onChange={({ target }) =>
                      setTicked(target.checked ? [...ticked, path] : ticked.filter((each) => each !== path))
                    }
                  />
                ))}
                {matching.length === 0 && <p className="py-0.5 text-muted">No fields</p>}
                {matching.length > MAX_SHOWN && <p className="py-0.5 text-muted">Filter to see the rest.</p>}
              </div>
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
