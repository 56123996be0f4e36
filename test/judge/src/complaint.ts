export interface Complaint {
  text: string;
  orderId?: string;
  /** No amount of waiting can fix it. */
  isFinal: boolean;
}

export type Complaints = Generator<Complaint>;

export const broken = (text: string, orderId?: string): Complaint => ({ text, orderId, isFinal: true });

export const notYet = (text: string, orderId?: string): Complaint => ({ text, orderId, isFinal: false });

export const sumOf = <T>(items: Iterable<T>, valueOf: (item: T) => number): number =>
  [...items].reduce((sum, item) => sum + valueOf(item), 0);
