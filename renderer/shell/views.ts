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
  /** Where the sidebar lists it: above the roots, straight after them, or at the bottom. */
  section: 'top' | 'roots' | 'bottom';
  Badge?: ComponentType;
}

/** Every view, in the sidebar's order. Its name is the message `window.ID.title`. */
export const VIEWS = {
  insight: { icon: ChartPie, Body: InsightView, section: 'top' },
  explorer: { icon: LayoutDashboard, Body: ExplorerView, section: 'top' },
  search: { icon: Search, Body: SearchView, section: 'top' },
  findings: { icon: Sparkles, Body: FindingsView, section: 'top', Badge: FindingsBadge },
  duplicates: { icon: Copy, Body: DuplicatesView, section: 'top' },
  reports: { icon: FileText, Body: ReportsView, section: 'top' },
  growth: { icon: TrendingUp, Body: GrowthView, section: 'top' },
  coverage: { icon: ShieldCheck, Body: CoverageView, section: 'top', Badge: ErrorCount },
  cleanup: { icon: Trash2, Body: CleanupView, section: 'top', Badge: CleanupBadge },
  activity: { icon: Activity, Body: ActivityView, section: 'top' },
  places: { icon: Plus, Body: PlacesView, section: 'roots' },
  settings: { icon: Settings, Body: SettingsView, section: 'bottom' },
} satisfies Record<string, View>;

export type ViewId = keyof typeof VIEWS;
export const FIRST_VIEW: ViewId = 'explorer';
