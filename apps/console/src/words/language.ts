import type { Language } from '@sanad/http';

const CHOICE = 'sanad.language';

/** Fixed for as long as the page lives, so words can be chosen anywhere. */
export const language: Language = /^ar\b/.test(localStorage.getItem(CHOICE) ?? navigator.language)
  ? 'ar'
  : 'en';

export const direction = language === 'ar' ? 'rtl' : 'ltr';

/** Both languages stand where they are used, so neither can be left out. */
export const t = <Said>(en: Said, ar: Said): Said => (language === 'ar' ? ar : en);

export function switchLanguage(): void {
  localStorage.setItem(CHOICE, t('ar', 'en'));
  location.reload();
}
