import type { Settings } from './model/settings.ts';

export type Language = Exclude<Settings['language'], 'system'>;

export interface Display {
  language: Language;
  units: Settings['units'];
}

/** How this process words things and writes sizes. Only `setDisplay` changes it. */
export const display: Display = { language: 'en', units: 'decimal' };

/** `systemLocale` is asked only if no variable names a locale, as is usual on macOS and Windows. */
export function systemLanguage(env: Record<string, string | undefined>, systemLocale: () => string): Language {
  return /^zh(?![a-z])/i.test(env.LC_ALL || env.LC_MESSAGES || env.LANG || systemLocale()) ? 'zh-CN' : 'en';
}

export const displayOf = ({ language, units }: Settings, system: () => Language): Display => ({
  language: language === 'system' ? system() : language,
  units,
});
