/** A record in CloudEvents' JSON format. `data` is the Avro record. */
export interface CloudEvent<R> {
  [attribute: string]: string | R;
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
  return Object.assign(attributes, { data });
}
