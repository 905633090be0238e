import './app.css';
import { display } from '../../shared/display.ts';
import { Palette } from '../commands/palette.tsx';
import { JobBar } from '../jobs/job-bar.tsx';
import { Failed, Loading } from '../parts/states.tsx';
import { Toasts } from '../parts/toasts.tsx';
import { ReviewTray } from '../review/review-tray.tsx';
import { ApprovalDialog } from '../roots/approval-dialog.tsx';
import { DropTarget } from '../roots/drop-target.tsx';
import { refreshRoots, useRoots } from '../roots/roots-store.ts';
import { Welcome } from '../views/places/places-view.tsx';
import { useNavigation } from './navigation.ts';
import { usePreferences } from './preferences.ts';
import { Sidebar } from './sidebar.tsx';
import { ViewBoundary } from './view-boundary.tsx';
import { FIRST_VIEW, VIEWS } from './views.ts';

export function App() {
  // Everything is drawn again from here when the language or the units change.
  if (!usePreferences(({ settings }) => settings)) return null;
  return (
    <div className="app">
      <Frame />
      <ApprovalDialog />
      <DropTarget />
      <Palette />
      <Toasts />
    </div>
  );
}

function Frame() {
  const loaded = useRoots((state) => state.loaded);
  const failure = useRoots((state) => state.failure);
  const hasRoots = useRoots((state) => state.roots.length + state.imports.length > 0);
  const chosen = useNavigation((state) => state.view);
  if (!loaded) return <main>{failure ? <Failed failure={failure} retry={refreshRoots} /> : <Loading />}</main>;
  if (!hasRoots && !chosen) return <Welcome />;
  const view = chosen ?? FIRST_VIEW;
  // Some texts are kept between renders, or painted. Settings has none, and must keep its focus as they change.
  const wording = `${display.language} ${display.units}`;
  const { Body } = VIEWS[view];
  return (
    <>
      <Sidebar current={view} />
      <main>
        <div className="view" tabIndex={-1}>
          <ViewBoundary key={view === 'settings' ? view : view + wording}>
            <Body />
          </ViewBoundary>
        </div>
        <JobBar />
        <ReviewTray key={wording} />
      </main>
    </>
  );
}
