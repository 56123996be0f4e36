import type { Location } from '@sanad/contracts';
import { withWesternDigits } from '@sanad/time';

const gistOf = (city: string): string =>
  withWesternDigits(city)
    .toLowerCase()
    .replace(/^(ال|a[lr][ -])/, '')
    .replaceAll('ة', 'ه')
    .replace(/[^\p{L}]/gu, '');

export const isInCity = ({ city, city_en }: Location, wanted: string | null): boolean =>
  [city, city_en].some((name) => name && wanted && gistOf(name) === gistOf(wanted));
