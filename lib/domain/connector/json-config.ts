import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser'
import type { FieldError } from '@/lib/base/problem'
import type { Config } from './config'

/** `JSON.parse` would turn `9223372036854775807` and `1.0` into other numbers, so configs are read from the syntax tree. */

/** Throws a SyntaxError that gives the position, and never quotes the text. */
export function parseStrictJson(text: string): Node {
  const errors: ParseError[] = []
  let tree: Node | undefined
  try {
    tree = parseTree(text, errors, { disallowComments: true })
  } catch {
    throw new SyntaxError('it is nested too deeply')
  }
  const [first] = errors
  if (first) throw new SyntaxError(`${printParseErrorCode(first.error)} at character ${first.offset + 1}`)
  if (!tree) throw new SyntaxError('it is empty')
  return tree
}

/** An object's members. The last of two equal keys wins. */
export function members(node: Node): Map<string, Node> {
  return new Map((node.children ?? []).map(({ children = [] }) => [String(children[0]?.value), children[1]!]))
}

export const NO_CONFIG_VALUE = {
  null: 'Null is no value: leave the key out, or use "".',
  array: 'Write a list as one string, with commas.',
  object: 'Values are flat: put this object in a string.',
}

/** Numbers and booleans become strings as written. Anything else that is no string is an error at its key. */
export function readConfig(node: Node, text: string): { config: Config; errors: FieldError[] } {
  const entries: [string, string][] = []
  const errors: FieldError[] = []
  for (const [key, value] of members(node)) {
    if (value.type === 'string') entries.push([key, String(value.value)])
    else if (value.type === 'null' || value.type === 'array' || value.type === 'object')
      errors.push({ key, message: NO_CONFIG_VALUE[value.type] })
    else entries.push([key, text.slice(value.offset, value.offset + value.length)])
  }
  return { config: Object.fromEntries(entries), errors }
}
