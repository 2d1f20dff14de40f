/** Tests reach into answers and settings freely; their assertions are the check. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Json = any

export interface Answer {
  status: number
  /** By lower-case name. */
  headers: Record<string, string>
  /** Parsed if it is JSON, else the text. */
  body: Json
  text: string
}

export interface CallOptions {
  /** Sent as JSON, unless it is a string. */
  body?: unknown
  headers?: Record<string, string>
}

/** Never throws for a status, and follows no redirect. */
export async function call(method: string, url: string, { body, headers }: CallOptions = {}): Promise<Answer> {
  const sent = new Headers(headers)
  if (body !== undefined && !sent.has('content-type')) sent.set('content-type', 'application/json')
  const response = await fetch(url, {
    method,
    headers: sent,
    body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
    redirect: 'manual',
  })
  const text = await response.text()
  const isJson = text !== '' && /[/+]json\b/.test(response.headers.get('content-type') ?? '')
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    body: isJson ? JSON.parse(text) : text,
    text,
  }
}
