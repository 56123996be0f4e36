import { failure, paged, type Reply } from './replies';

interface Place {
  id: number;
  name: string;
  name_en: string;
}

type City = Place & { districts: Place[] };
type Country = Place & { code: string; cities: City[] };

const numbered = (firstId: number, names: [string, string][]): Place[] =>
  names.map(([name, name_en], at) => ({ id: firstId + at, name, name_en }));

const city = (id: number, name: string, name_en: string, ...districts: [string, string][]): City => ({
  id,
  name,
  name_en,
  districts: numbered(id * 100, [...districts, ['حي الروضة', 'Ar Rawdah Dist.']]),
});

/** As many Saudi cities as Salla lists, with the largest first, and two towns of one name far apart. */
export const COUNTRIES: Country[] = [
  {
    ...{ id: 1473353380, name: 'السعودية', name_en: 'Saudi Arabia', code: 'SA' },
    cities: [
      city(
        1,
        'الرياض',
        'Riyadh',
        ['حي العليا', 'Al Olaya Dist.'],
        ['حي الملقا', 'Al Malqa Dist.'],
        ['حي النرجس', 'An Narjis Dist.'],
      ),
      city(2, 'جدة', 'Jeddah', ['حي السلامة', 'As Salamah Dist.'], ['حي الحمراء', 'Al Hamra Dist.']),
      city(3, 'مكة', 'Mecca', ['حي العزيزية', 'Al Aziziyah Dist.']),
      city(4, 'المدينة المنورة', 'Medina', ['حي قباء', 'Quba Dist.']),
      city(5, 'الدمام', 'Dammam', ['حي الشاطئ', 'Ash Shati Dist.']),
      city(6, 'الأحساء', 'Al Ahsa'),
      ...Array.from({ length: 899 }, (_none, at) =>
        at % 400 === 399
          ? city(7 + at, 'العيون', 'Al Uyun')
          : city(7 + at, `قرية ${at + 1}`, `Village ${at + 1}`),
      ),
    ],
  },
  {
    ...{ id: 566146469, name: 'الإمارات', name_en: 'United Arab Emirates', code: 'AE' },
    cities: [city(1001, 'دبي', 'Dubai', ['ديرة', 'Deira'])],
  },
];

const listed = (places: Place[] | undefined, query: URLSearchParams): Reply =>
  places
    ? paged(places, query, (place) => ({ ...place, cities: undefined, districts: undefined }))
    : failure(404, 'The content you are trying to access is no longer available');

export const listCountries = (query: URLSearchParams): Reply => listed(COUNTRIES, query);

export const listCities = (country: string, query: URLSearchParams): Reply =>
  listed(COUNTRIES.find(({ id }) => String(id) === country)?.cities, query);

export const listDistricts = (cityId: string, query: URLSearchParams): Reply =>
  listed(COUNTRIES.flatMap(({ cities }) => cities).find(({ id }) => String(id) === cityId)?.districts, query);
