'use client';

import type { ReactNode } from 'react';
import { Checkbox, FieldGroup, TextField } from '@/components/ui/fields';
import type { FormValues } from '@/components/ui/form';
import { useApi } from '@/lib/client/use-api';
import { ROLES, type Role } from '@/lib/domain/access/permissions';
import { ROLE_WORDS } from './role-words';

interface Access {
  role: Role;
  teams: string[];
}

export function AccessFields({ role, teams }: Access): ReactNode {
  const known = useApi('GET /api/teams', {}).data?.rows.map(({ name }) => name) ?? [];
  const choices = [...new Set([...teams, ...known])];
  return (
    <>
      <FieldGroup label="Role">
        {ROLES.map((each) => (
          <Checkbox
            key={each}
            type="radio"
            name="role"
            value={each}
            defaultChecked={each === role}
            label={ROLE_WORDS[each].label}
            hint={ROLE_WORDS[each].can}
          />
        ))}
      </FieldGroup>
      {choices.length > 0 && (
        <FieldGroup label="Teams">
          <div className="grid max-h-40 grid-cols-2 gap-x-3 overflow-y-auto">
            {choices.map((team) => (
              <Checkbox key={team} name="teams" value={team} defaultChecked={teams.includes(team)} label={team} />
            ))}
          </div>
        </FieldGroup>
      )}
      <TextField name="teams" label="New team" hint="Optional. Spell it as the services’ manifests do." />
    </>
  );
}

export function accessOf(form: FormValues): Access {
  const teams = form
    .all('teams')
    .map((team) => team.trim())
    .filter((team) => team !== '');
  return { role: form.text('role') as Role, teams: [...new Set(teams)] };
}
