const STORAGE_KEY = 'sanad.language';

/** Fixed for as long as the page lives, so words can be chosen anywhere. */
export const language = /^ar\b/.test(localStorage.getItem(STORAGE_KEY) ?? navigator.language) ? 'ar' : 'en';

export const direction = language === 'ar' ? 'rtl' : 'ltr';

/** Picks the English or the Arabic. Both are written at each use, so that neither can be left out. */
export const t = <Value>(en: Value, ar: Value): Value => (language === 'ar' ? ar : en);

export function switchLanguage(): void {
  localStorage.setItem(STORAGE_KEY, t('ar', 'en'));
  location.reload();
}
