import { placeOf, sequenceOf } from '@sanad/contracts';

/** A consumer of a store's feed that does what the examples do, and keeps the newest state of everything. */
export class Follower {
  cursor = '';
  places = new Map();
  latest = new Map();
  /** What it has met other than the next version. */
  surprises = [];

  constructor(public storeId) {}

  /** Gives the events that were new to it. */
  async catchUp(sanad) {
    const received = [];
    for (;;) {
      const { status, body } = await sanad.api(
        `/v1/stores/${this.storeId}/events?limit=200&cursor=${this.cursor}`,
      );
      expect(status === 200 || body).toBe(true);
      this.cursor = body.next_cursor;
      if (body.data.length === 0) return received;
      for (const { data } of body.data) if (this.take(data)) received.push(data);
    }
  }

  take(event) {
    const place = placeOf(event);
    if (!place) return false;
    const sequence = sequenceOf(place, this.places.get(place.stream));
    if (sequence !== 'next') this.surprises.push(sequence);
    if (sequence === 'repeat') return false;
    this.places.set(place.stream, place);
    const state =
      event.order ??
      event.stock ??
      event.reservation ??
      event.shipment ??
      event.store ??
      event.document ??
      event.settlement;
    if (state) this.latest.set(place.stream, state);
    return true;
  }

  all(kind) {
    return [...this.latest].flatMap(([stream, state]) => (stream.split(':')[1] === kind ? state : []));
  }
}
