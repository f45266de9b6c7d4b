'use client';

import { Command } from 'cmdk';
import { Layers, Search, type LucideIcon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Kbd } from '@/components/ui/kbd';
import type { ApiOutput } from '@/lib/client/api';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useTyping } from '@/lib/client/use-typing';
import { AREAS } from './areas';

interface Destination {
  label: string;
  href: string;
  Icon: LucideIcon;
  detail?: string;
}

type Groups = Record<string, Destination[]>;

interface Props {
  env: string;
  environments: readonly string[];
  onClose: () => void;
}

export function PaletteSearch({ env, environments, onClose }: Props): ReactNode {
  const router = useRouter();
  const [search, setSearch] = useState('');
  const [text, type] = useTyping(search, setSearch);
  const [picked, setPicked] = useState('');
  const searching = search.trim() !== '';
  const found = useApi('GET /api/environments/{env}/search', { env, search }, { enabled: searching });

  // Matches for earlier text are held back, so that Enter can't open one of them.
  const settled = text === search && !(searching && (found.isPending || found.isPlaceholderData));
  const groups = Object.entries({
    ...placesMatching(text, env, environments),
    ...(settled && searching && found.data && destinationsOf(found.data, env)),
  }).filter(([, destinations]) => destinations.length > 0);
  const hrefs = groups.flatMap(([, destinations]) => destinations.map(({ href }) => href));

  function go(href: string) {
    onClose();
    router.push(href);
  }

  return (
    <Command
      label="Jump to"
      loop
      vimBindings={false}
      shouldFilter={false}
      value={hrefs.includes(picked) ? picked : (hrefs[0] ?? '')}
      onValueChange={setPicked}
    >
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="text-muted" />
        <Command.Input
          value={text}
          onValueChange={type}
          maxLength={200}
          placeholder="Find a subject, field, topic, service or review"
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
        />
        <Kbd>Esc</Kbd>
      </div>
      <div className="flex h-[min(24rem,60dvh)] flex-col">
        <Command.List className="scroll-py-2 overflow-y-auto px-2">
          {groups.map(([heading, destinations]) => (
            <Command.Group
              key={heading}
              heading={<span className="block px-2 pt-2.5 pb-1 text-xs text-muted">{heading}</span>}
            >
              {destinations.map(({ label, href, Icon, detail }) => (
                <Command.Item
                  key={href}
                  value={href}
                  onSelect={() => go(href)}
                  className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2 aria-selected:bg-hover aria-selected:shadow-[inset_2px_0_var(--color-accent)]"
                >
                  <Icon className="text-muted" />
                  <span className="truncate">{label}</span>
                  <span className="ml-auto truncate text-xs text-muted">{detail}</span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        <div role="status" className="p-4 text-center text-muted empty:p-0">
          {found.error ? (
            <ErrorNotice error={found.error} onRetry={found.refetch} />
          ) : (
            groups.length === 0 && (settled ? `Nothing in ${env} matches.` : 'Searching…')
          )}
        </div>
      </div>
    </Command>
  );
}

function placesMatching(text: string, env: string, environments: readonly string[]): Groups {
  const matches = ({ label }: Destination) => label.toLowerCase().startsWith(text.trim().toLowerCase());
  return {
    'Go to': Object.values(AREAS)
      .map((area) => ({ ...area, href: area.href(env) }))
      .filter(matches),
    Environments: environments
      .filter((name) => name !== env)
      .map((name) => ({ label: name, href: routes.overview(name), Icon: Layers }))
      .filter(matches),
  };
}

function destinationsOf(found: ApiOutput<'GET /api/environments/{env}/search'>, env: string): Groups {
  return {
    Subjects: found.subjects.map((name) => ({
      label: name,
      href: routes.subject(env, name),
      Icon: AREAS.subjects.Icon,
    })),
    Topics: found.topics.map((name) => ({ label: name, href: routes.topic(env, name), Icon: AREAS.topics.Icon })),
    Services: found.services.map((name) => ({
      label: name,
      href: routes.service(env, name),
      Icon: AREAS.consumers.Icon,
    })),
    Fields: found.fields.map(({ subject, path }) => ({
      label: path,
      detail: subject,
      href: routes.field(env, subject, path),
      Icon: AREAS.fields.Icon,
    })),
    Reviews: found.reviews.map(({ id, title, subject }) => ({
      label: `#${id} ${title}`,
      detail: subject,
      href: routes.review(env, id),
      Icon: AREAS.reviews.Icon,
    })),
  };
}
