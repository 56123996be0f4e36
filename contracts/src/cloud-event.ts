/** A record in CloudEvents' JSON format. */
export interface CloudEvent<R> {
  specversion: string;
  /** The record's `event_id`. */
  id: string;
  source: string;
  type: string;
  /** The record's key. */
  subject: string;
  time: string;
  storeid: string;
  correlationid: string;
  causationid: string;
  traceparent?: string;
  datacontenttype: string;
  /** The topic's record, with times in RFC 3339. */
  data: R;
}

/** Turns the binary mode of the bus, where attributes are `ce_` headers, into the structured mode. */
export function toCloudEvent<R>(headers: Record<string, string>, data: R): CloudEvent<R> {
  const attributes: Record<string, string> = {};
  for (const [name, value] of Object.entries(headers)) {
    if (name.startsWith('ce_')) attributes[name.slice(3)] = value;
  }
  if (headers.traceparent) attributes.traceparent = headers.traceparent;
  attributes.datacontenttype = 'application/json';
  return { ...(attributes as Record<Exclude<keyof CloudEvent<R>, 'data'>, string>), data };
}
