/** A Markdown code fence around the text, or the headers that `curl -i` prints above it. */
const WRAPPING = /^\s*```\w* *\n|\n *```\s*$|^HTTP\/[\d.]+ \d{3}[^]*?\n\n/g

/** The parsers see only `\n` and no wrapping. Lines keep their numbers. */
export const normalise = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(WRAPPING, (found) => found.replace(/[^\n]/g, ''))
