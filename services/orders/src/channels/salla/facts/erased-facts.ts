import type { SallaFacts } from './merge-facts';

const NOBODY = {
  customer_name: null,
  customer_phone: null,
  customer_email: null,
  receiver: null,
  address: null,
  national_address: null,
};

export const withoutDetails = ({ observations, proven }: SallaFacts): SallaFacts => ({
  observations: observations.map((seen) => ({ ...seen, fields: { ...seen.fields, ...NOBODY } })),
  proven,
});
