import {
  Bell,
  BookOpen,
  Boxes,
  Braces,
  GitPullRequest,
  LayoutDashboard,
  Rows3,
  ScrollText,
  Settings,
  TextCursorInput,
  type LucideIcon,
} from 'lucide-react';
import { routes } from '@/lib/client/routes';

export interface Area {
  label: string;
  Icon: LucideIcon;
  href: (env: string) => string;
}

export const AREAS = {
  overview: { label: 'Overview', Icon: LayoutDashboard, href: routes.overview },
  reviews: { label: 'Reviews', Icon: GitPullRequest, href: routes.reviews },
  subjects: { label: 'Subjects', Icon: Braces, href: routes.subjects },
  fields: { label: 'Fields', Icon: TextCursorInput, href: routes.fields },
  topics: { label: 'Topics', Icon: Rows3, href: routes.topics },
  consumers: { label: 'Consumers', Icon: Boxes, href: routes.consumers },
  notifications: { label: 'Notifications', Icon: Bell, href: routes.notifications },
  audit: { label: 'Audit log', Icon: ScrollText, href: () => routes.audit() },
  reference: { label: 'API reference', Icon: BookOpen, href: () => routes.reference() },
  settings: { label: 'Settings', Icon: Settings, href: () => routes.settings() },
} satisfies Record<string, Area>;

export const ENVIRONMENT_AREAS: readonly Area[] = [
  AREAS.overview,
  AREAS.reviews,
  AREAS.subjects,
  AREAS.fields,
  AREAS.topics,
  AREAS.consumers,
];

export const ORGANISATION_AREAS: readonly Area[] = [AREAS.notifications, AREAS.audit, AREAS.reference, AREAS.settings];

export function areaAt(pathname: string, env: string): Area | undefined {
  // Every page of an environment lies beneath its overview, which is listed first.
  return Object.values(AREAS).findLast(({ href }) => `${pathname}/`.startsWith(`${href(env)}/`));
}
