import { create } from 'zustand';
import { displayOf } from '../../shared/display.ts';
import { setDisplay } from '../../shared/messages/index.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/model/settings.ts';
import { call, onNotice } from '../engine/bridge.ts';
import { Follower } from '../engine/follower.ts';

/** The settings that the page is following. It shows nothing until they are known, so that no language flashes by. */
export const usePreferences = create<{ settings: Settings | null }>(() => ({ settings: null }));

const follower = new Follower();
const system = call('desktop.systemLanguage', {});

async function adopt(): Promise<void> {
  const known = usePreferences.getState().settings;
  // Settings that cannot be read must not keep the window from saying so.
  const settings = await call('settings.get', {}).catch(() => known ?? DEFAULT_SETTINGS);
  if (JSON.stringify(settings) === JSON.stringify(known)) return;
  const { language } = await system;
  const wanted = displayOf(settings, () => language);
  await setDisplay(wanted);
  document.documentElement.lang = wanted.language;
  usePreferences.setState({ settings });
}

follower.ask(adopt, () => {});
onNotice('catalog', () => follower.refresh());
