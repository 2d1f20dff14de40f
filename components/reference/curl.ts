import type { ListedOperation } from './operations'

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`

/** A parameter without an example stands in capitals. */
export function curlOf(
  { method, path, parameters = [], requestBody, responses, security }: ListedOperation,
  url: string,
): string {
  const given = (place: string): [string, string][] =>
    parameters
      .filter((each) => each.in === place && (each.required || each.example))
      .map(({ name, example }) => [name, example ?? name.toUpperCase()])
  const filled = given('path').reduce((text, [name, value]) => text.replace(`{${name}}`, value), path)
  const query = new URLSearchParams(given('query')).toString()
  const body = requestBody?.content['application/json']?.example
  const flags = method !== 'GET' ? `-X ${method} ` : responses[200]?.content?.['text/event-stream'] ? '-N ' : ''
  return [
    `curl ${flags}${quoted(`${url}${filled}${query && `?${query}`}`)}`,
    ...(security?.length ? ['-b "$COOKIES"'] : []),
    ...(security ? [] : ['-H "Authorization: Bearer $TOKEN"']),
    ...(body
      ? ["-H 'Content-Type: application/json'", `-d ${quoted(JSON.stringify(body, null, 2).replaceAll('\n', '\n  '))}`]
      : []),
  ].join(' \\\n  ')
}
