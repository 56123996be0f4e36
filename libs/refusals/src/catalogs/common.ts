import { reasons } from '../catalog';

export const COMMON_REFUSALS = {
  ...reasons(404, 'not_found', {
    order_not_found: {
      en: 'There is no order {order} in store {store}',
      ar: 'لا يوجد الطلب {order} في المتجر {store}',
    },
    store_not_found: { en: 'There is no store {store}', ar: 'لا يوجد المتجر {store}' },
  }),
  ...reasons(422, 'invalid_request', {
    field_required: { en: '{field} must be given', ar: 'هذا الحقل مطلوب' },
    location_unknown: {
      en: "{field} is {location}, which is not one of the store's locations",
      ar: 'الموقع {location} ليس من مواقع المتجر',
    },
  }),
};
