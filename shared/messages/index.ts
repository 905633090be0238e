import { createInstance } from 'i18next';
import { type Display, display } from '../display.ts';
import type { Failure } from '../failure.ts';
import { visibleName } from '../names.ts';
import { cleanup } from './en/cleanup.ts';
import { cli } from './en/cli.ts';
import { duplicates } from './en/duplicates.ts';
import { failures } from './en/failures.ts';
import { findings } from './en/findings.ts';
import { insight } from './en/insight.ts';
import { reports } from './en/reports.ts';
import { search } from './en/search.ts';
import { terms } from './en/terms.ts';
import { usage } from './en/usage.ts';
import { window } from './en/window/index.ts';

export const en = {
  cli,
  usage,

  failures,
  terms,
  window,
  search,
  findings,
  duplicates,
  cleanup,
  reports,
  insight,
};

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

const i18n = createInstance({
  lng: 'en',
  resources: { en: { translation: en } },
  initAsync: false,
  // React escapes markup itself. What is left to defuse in a value is what a terminal would obey.
  interpolation: { escapeValue: true, escape: visibleName },
});
i18n.init();

export const t = i18n.t;

/** Chinese is loaded only here, so that it costs nothing at an English start. */
export async function setDisplay(wanted: Display): Promise<void> {
  if (wanted.language === 'zh-CN' && !i18n.hasResourceBundle('zh-CN', 'translation')) {
    i18n.addResourceBundle('zh-CN', 'translation', (await import('./zh/index.ts')).zh);
  }
  await i18n.changeLanguage(wanted.language);
  Object.assign(display, wanted);
}

export function describeFailure({ code, values }: Failure): string {
  return t(`failures.${code}`, { replace: values, defaultValue: code });
}
