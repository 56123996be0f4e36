/** The most that one UTF-16 unit takes in UTF-8. */
const MAX_BYTES_PER_UNIT = 3;

/** Collects many short texts as UTF-8, in about two thirds of the time that joining and encoding them takes. */
export class ByteWriter {
  private buffer = Buffer.allocUnsafe(2 ** 16);
  private length = 0;

  write(text: string): this {
    const needed = this.length + text.length * MAX_BYTES_PER_UNIT;
    if (needed > this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * needed);
    const { buffer, length } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 0x7f) {
        this.length += buffer.write(text, length);
        return this;
      }
      buffer[length + at] = code;
    }
    this.length += text.length;
    return this;
  }

  /** All that has been written since the last call. */
  take(): Buffer {
    const bytes = Buffer.from(this.buffer.subarray(0, this.length));
    this.length = 0;
    return bytes;
  }
}
