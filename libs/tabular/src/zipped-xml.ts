import { SAXParser, type Tag } from 'sax';
import { type Entry, openPromise } from 'yauzl';

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Partial<Record<string, string>>;
  text: string;
  children: XmlElement[];
}

/** Streams the elements called `name` from one file in a zip. A file that is not there has none. */
export type ZippedXml = (path: string, name: string) => AsyncGenerator<XmlElement>;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

async function* elementsIn(xml: AsyncIterable<string>, wanted: string): AsyncGenerator<XmlElement> {
  const open: XmlElement[] = [];
  const closed: XmlElement[] = [];
  const parser = new SAXParser(true);
  parser.onopentag = (tag) => {
    const [name, parent] = [localName(tag.name), open.at(-1)];
    if (!parent && name !== wanted) return;
    const element = { name, attributes: (tag as Tag).attributes, text: '', children: [] };
    parent?.children.push(element);
    open.push(element);
  };
  parser.ontext = parser.oncdata = (text) => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.onclosetag = () => {
    const element = open.pop();
    if (element && open.length === 0) closed.push(element);
  };
  parser.onerror = (error) => {
    throw new Error(error.message.replace(/\n.*/s, ''));
  };
  for await (const chunk of xml) {
    parser.write(chunk);
    yield* closed.splice(0);
  }
  parser.close();
}

export async function openZippedXml(file: string, maxUnpackedBytes: number): Promise<ZippedXml> {
  const entries = new Map<string, Entry>();
  let unpacked = 0;
  // The sizes can be trusted: yauzl fails an entry that outgrows its own.
  for await (const entry of (await openPromise(file)).eachEntry()) {
    unpacked += entry.uncompressedSize;
    if (unpacked > maxUnpackedBytes)
      throw new Error(`it unpacks to over ${maxUnpackedBytes / 1_048_576} MiB`);
    entries.set(entry.fileName, entry);
  }
  return async function* (path, name) {
    const entry = entries.get(path);
    if (!entry) return;
    const zip = await openPromise(file, { autoClose: false });
    try {
      yield* elementsIn((await zip.openReadStreamPromise(entry)).setEncoding('utf8'), name);
    } finally {
      zip.close();
    }
  };
}
