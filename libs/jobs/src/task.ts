/** The part of a job's work that can fail alone, such as one order or one store. */
export interface Task {
  /** Empty if it belongs to no store. */
  store_id: string;
  /** As a finding's: pairs of a name and an id, such as `order:2010`. */
  subject: string;
}

export const storeTask = (store_id: string): Task => ({ store_id, subject: `store:${store_id}` });

export const orderTask = ({ store_id, order_id }: { store_id: string; order_id: string }): Task => ({
  store_id,
  subject: `order:${order_id}`,
});
