import { visit } from 'jsonc-parser'

/** Connect's JSON parser stops at this depth too. */
const MAX_DEPTH = 1000

/** Which kind of JSON a text is, if any. No value is built, so a large text costs no memory. */
export function jsonFormat(text: string): 'json' | 'json-with-schema' | undefined {
  let [depth, members, hasSchema, hasPayload] = [0, 0, false, false]
  let member = ''
  const refuse = (): never => {
    throw new SyntaxError('This is not JSON.')
  }
  const open = (): void => void (++depth > MAX_DEPTH && refuse())
  const close = (): void => void depth--
  const noteSchema = (): void => void (hasSchema ||= depth === 1 && member === 'schema')
  try {
    visit(
      text,
      {
        onObjectBegin() {
          noteSchema()
          open()
        },
        onObjectProperty(name) {
          if (depth > 1) return
          member = name
          members++
          hasPayload ||= name === 'payload'
        },
        // JsonConverter writes a null schema for a record that has none.
        onLiteralValue: (value) => value === null && noteSchema(),
        onArrayBegin: open,
        onObjectEnd: close,
        onArrayEnd: close,
        onError: refuse,
      },
      { disallowComments: true },
    )
  } catch {
    return undefined
  }
  return members === 2 && hasSchema && hasPayload ? 'json-with-schema' : 'json'
}
