// What the reader has typed, or pasted from a dump, and the forms that it has in this page.
"use strict";

class Search {
  /**
   * The first that fits says which of a thread's numbers is meant, so a thread's whole header can be pasted.
   * @type {[RegExp, string[]][]}
   */
  static IDS = [
    [/\b(?:nid=|lwp )(0x[\da-f]+|\d+)\b/, ["native"]],
    [/\btid=(0x[\da-f]+|\d+)\b/, ["address", "id"]],
    [/^(?:#|id=)(\d+)$/, ["id"]],
    [/^goroutine (\d+)\b/, ["id"]],
    [/^\[(\d+)\]$/, ["native"]],
    [/<(0x[\da-f]+)>/, ["lock"]],
    [/^(0x[\da-f]+|\d+)$/, ["id", "native", "address", "lock"]],
  ];

  /** @param {string} typed */
  constructor(typed) {
    this.text = typed
      .trim()
      .toLowerCase()
      .replace(/^"(.+)"$/, "$1");
    this.frameParts = Search.partsOfFrame(this.text);
    // com.acme.Cart@1b6d3586 is how an MXBean writes a lock.
    const written = this.text.replace(/\w@([\da-f]+)(?= |$)/, "<0x$1>");
    const [pattern, kinds] = Search.IDS.find(([each]) => each.test(written)) ?? [];
    this.idKinds = kinds ?? [];
    this.id = pattern ? BigInt(pattern.exec(written)?.[1] ?? 0) : null;
  }

  /**
   * What the text of a frame has, if `text` is that frame as a dump writes it. A line feed is the end of that text.
   * @param {string} text
   * @returns {string[]}
   */
  static partsOfFrame(text) {
    // #3  0x00007f3a in shop::Cart::total (this=0x5500) at src/cart.cc:12
    const native = /^#\d+\s+(?:0x[\da-f]+\s+(?:in\s+)?)?([^\s(<]+)(?:.* at \S*?([^\s/]+:\d+)$)?/.exec(text);
    if (native) return native[2] ? [native[1], `${native[2]})`] : [native[1]];

    const frame = text.replace(/^at\s+/, "");
    // java.lang.Object.wait(java.base@11.0.11/Native Method)     main.(*Pool).Get(0xc000012345)
    const [, written, place] = /^(\S+?) ?\((?!\*)([^()]*)/.exec(frame) ?? [];
    if (written === undefined) {
      // java.base@11.0.11/java.lang.Thread.run     /src/pool.go:31 +0x1d
      const rest = /^(?:\S*\/)?([^\s/]+\.[^\s/]+)(?: \+0x[\da-f]+)?$/.exec(Search.withoutAddress(frame));
      return rest ? [rest[1]] : [];
    }
    const name = Search.withoutAddress(written).replace(/^.*\//, "");
    const source = place.replace(/^.*\//, "").replace(/:-\d+$/, "");
    if (/^(native method|unknown source)/.test(source)) return [`${name}\n`];
    if (/^[^\s.]+\.\S*$/.test(source) && !source.includes(","))
      return [`${name} (${source}${frame.includes(")") ? ")" : ""}`];
    return name.includes(".") ? [name] : [];
  }

  /**
   * Cart$$Lambda$41/0x0000000800c0.call has another address in every run, so the page has none.
   * @param {string} name
   */
  static withoutAddress(name) {
    return name.replace(/[/+.](?:0x)?\d[\da-f]*(?=\.[^.]*$)/, "");
  }

  /** @param {string} text A frame's, in lower case, and with a line feed at its end. */
  findsFrame(text) {
    if (text.includes(this.text)) return true;
    // The page does not say why a frame has no source.
    if (/^(\S+\/)?(native method|unknown source)$/.test(this.text)) return !text.endsWith(")\n");
    return this.frameParts.length > 0 && this.frameParts.every((part) => text.includes(part));
  }

  /**
   * Whether `written` is the id that is looked for. "0x58ad" and "22701" are one number.
   * @param {"id" | "native" | "address" | "lock"} kind
   * @param {string | undefined} written
   */
  findsId(kind, written) {
    if (!written) return false;
    if (this.id === null) return written.toLowerCase() === this.text;
    return this.idKinds.includes(kind) && /^(0x[\da-f]+|\d+)$/.test(written) && BigInt(written) === this.id;
  }

  /**
   * `text`, with the first match marked.
   * @param {string} text
   */
  marked(text) {
    const lower = `${text.toLowerCase()}\n`;
    const part = [this.text, ...this.frameParts].find((each) => each !== "" && lower.includes(each));
    if (part === undefined) return [text];
    const start = lower.indexOf(part);
    const end = start + part.length;
    return [text.slice(0, start), make("mark", {}, text.slice(start, end)), text.slice(end)];
  }
}
