import { Activity, LayoutDashboard, type LucideIcon, Plus, Settings, ShieldCheck, TrendingUp } from 'lucide-react';
import type { ComponentType } from 'react';
import { ActivityView } from '../views/activity/activity-view.tsx';
import { CoverageView } from '../views/coverage/coverage-view.tsx';
import { ErrorCount } from '../views/coverage/error-count.tsx';
import { ExplorerView } from '../views/explorer/explorer-view.tsx';
import { GrowthView } from '../views/growth/growth-view.tsx';
import { PlacesView } from '../views/places/places-view.tsx';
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
  explorer: { icon: LayoutDashboard, Body: ExplorerView, section: 'top' },
  growth: { icon: TrendingUp, Body: GrowthView, section: 'top' },
  coverage: { icon: ShieldCheck, Body: CoverageView, section: 'top', Badge: ErrorCount },
  activity: { icon: Activity, Body: ActivityView, section: 'top' },
  places: { icon: Plus, Body: PlacesView, section: 'roots' },
  settings: { icon: Settings, Body: SettingsView, section: 'bottom' },
} satisfies Record<string, View>;

export type ViewId = keyof typeof VIEWS;
export const FIRST_VIEW: ViewId = 'explorer';
