import { locator, type Note } from './notes'

const AS_JSON = 'Paste its keys as JSON or as key=value lines'

/** Formats that hold connectors and that import does not read, each with a line that gives it away. */
const FOREIGN: [RegExp, string][] = [
  [
    /^[ \t]*(resource|module) +"[^"\n]+"( +"[^"\n]+")? *\{/m,
    `This is Terraform, which import does not read. ${AS_JSON}, or Connect's answer to GET /connectors?expand=info.`,
  ],
  [
    /^[ \t]*(ksql> *)?CREATE\s+(SOURCE|SINK)\s+CONNECTOR\b/im,
    `This is a ksqlDB statement, which import does not read. ${AS_JSON}, or Connect's answer to GET /connectors?expand=info.`,
  ],
  [
    /^(POST|PUT|PATCH) +(\{\{|\S*\/connectors)/m,
    'This is an HTTP request, as in a .http file, which import does not read. Paste its JSON body alone.',
  ],
  [/\bInvoke-(RestMethod|WebRequest)\b/i, 'This is PowerShell, which import does not read. Paste the JSON body alone.'],
  [/^[ \t]*<(\?xml|!doctype|html)\b/im, `This is XML or HTML, which import does not read. ${AS_JSON}.`],
]

/** Names the format of a text in which no connector could be read, if it is a well-known one. */
export function foreignFormat(text: string): Note | undefined {
  for (const [pattern, message] of FOREIGN) {
    const at = text.search(pattern)
    if (at >= 0) return { line: locator(text)(at).line, message }
  }
}
