import { messageOf } from '@sanad/telemetry';
import { Problem } from './problem';

const MAX_NESTING = 32;

/** A count's 50,000 lines have 300,000. In 8 MiB there is room for millions, and `{}` takes 20 times its size in memory. */
const MAX_VALUES = 500_000;

/** Measures a text before it is parsed, since it is the parsing that fills the heap. */
function refuseOversized(json: string): void {
  let [values, depth, isInString] = [1, 0, false];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '\\') at++;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === ',') values++;
    else if (character === '}' || character === ']') depth--;
    else if (character === '{' || character === '[') {
      values++;
      if (++depth > MAX_NESTING)
        throw new Problem(400, 'bad_json', `The body nests deeper than ${MAX_NESTING} levels`);
    }
  }
  if (values > MAX_VALUES)
    throw new Problem(413, 'payload_too_large', `The body has over ${MAX_VALUES} values`);
}

export function parseJsonBody(text: string): unknown {
  if (text === '') return undefined;
  refuseOversized(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(400, 'bad_json', `The body is not usable JSON: ${messageOf(error)}`);
  }
}
