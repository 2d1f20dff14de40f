import type { Node } from 'jsonc-parser'
import { invalid, isProblem } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import { members, parseStrictJson, readConfig } from '@/lib/domain/connector/json-config'
import { readJson } from '@/lib/entry/http/read-request'
import { CompatError } from './errors'
import type { CompatRequest } from './request'

/** JSON as a syntax tree, so that its numbers keep their digits. */
export interface Body {
  node: Node
  text: string
}

export async function readObject({ request, budget }: CompatRequest): Promise<Body> {
  const { text } = await readJson(request, budget).catch((error: unknown) => {
    throw isProblem(error, 'bad-request') ? new CompatError(400, error.message) : error
  })
  const body = { node: parseStrictJson(text), text }
  if (body.node.type !== 'object') throw new CompatError(400, 'The body must be a JSON object.')
  return body
}

export function configOf({ node, text }: Body): Config {
  const { config, errors } = readConfig(node, text)
  if (errors.length > 0) throw invalid(errors)
  return config
}

/** What a patch makes of a config: null removes a key. */
export function patchOf({ node, text }: Body): (config: Config) => Config {
  const removed = new Set([...members(node)].flatMap(([key, { type }]) => (type === 'null' ? [key] : [])))
  const children = node.children?.filter((member) => !removed.has(member.children![0]!.value as string))
  const set = configOf({ node: { ...node, children }, text })
  return (config) => Object.fromEntries(Object.entries({ ...config, ...set }).filter(([key]) => !removed.has(key)))
}
