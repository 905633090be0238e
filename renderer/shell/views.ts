import {
  Activity,
  ChartPie,
  Copy,
  FileText,
  LayoutDashboard,
  type LucideIcon,
  Plus,
  Search,
  Settings,
  ShieldCheck,
  Sparkles,
  Trash2,
  TrendingUp,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { ActivityView } from '../views/activity/activity-view.tsx';
import { CleanupBadge, CleanupView } from '../views/cleanup/cleanup-view.tsx';
import { CoverageView } from '../views/coverage/coverage-view.tsx';
import { ErrorCount } from '../views/coverage/error-count.tsx';
import { DuplicatesView } from '../views/duplicates/duplicates-view.tsx';
import { ExplorerView } from '../views/explorer/explorer-view.tsx';
import { FindingsBadge, FindingsView } from '../views/findings/findings-view.tsx';
import { GrowthView } from '../views/growth/growth-view.tsx';
import { InsightView } from '../views/insight/insight-view.tsx';
import { PlacesView } from '../views/places/places-view.tsx';
import { ReportsView } from '../views/reports/reports-view.tsx';
import { SearchView } from '../views/search/search-view.tsx';
import { SettingsView } from '../views/settings/settings-view.tsx';

export interface View {
  icon: LucideIcon;
  Body: ComponentType;
  /** Where the sidebar lists it: with the ways to look, with the ways to tidy up, after the roots, or at the foot. */
  section: 'look' | 'tidy' | 'roots' | 'foot';
  /** Its shortcut, with Ctrl or ⌘. */
  key?: string;
  Badge?: ComponentType;
}

/** Every view, in the sidebar's order. Its name is the message `window.ID.title`. */
export const VIEWS = {
  insight: { icon: ChartPie, Body: InsightView, section: 'look', key: '1' },
  explorer: { icon: LayoutDashboard, Body: ExplorerView, section: 'look', key: '2' },
  search: { icon: Search, Body: SearchView, section: 'look', key: 'F' },
  growth: { icon: TrendingUp, Body: GrowthView, section: 'look', key: '3' },
  findings: { icon: Sparkles, Body: FindingsView, section: 'tidy', key: '4', Badge: FindingsBadge },
  duplicates: { icon: Copy, Body: DuplicatesView, section: 'tidy', key: '5' },
  reports: { icon: FileText, Body: ReportsView, section: 'tidy', key: '6' },
  cleanup: { icon: Trash2, Body: CleanupView, section: 'tidy', key: '7', Badge: CleanupBadge },
  places: { icon: Plus, Body: PlacesView, section: 'roots' },
  coverage: { icon: ShieldCheck, Body: CoverageView, section: 'foot', key: '8', Badge: ErrorCount },
  activity: { icon: Activity, Body: ActivityView, section: 'foot', key: '9' },
  settings: { icon: Settings, Body: SettingsView, section: 'foot', key: ',' },
} satisfies Record<string, View>;

export type ViewId = keyof typeof VIEWS;
export const VIEW_LIST = (Object.entries(VIEWS) as [ViewId, View][]).map(([id, view]) => ({ id, ...view }));

/** The map needs nothing but the last scan, so it is whole at once, even for an import or an unplugged drive. */
export const FIRST_VIEW: ViewId = 'explorer';
