import type { z } from 'zod'
import type { PathParams, Route, Routes } from '@/lib/contract/route'
import type { App } from '@/lib/services/app'
import type { Authentication } from '@/lib/services/sessions/callers'
import type { Precondition } from '@/lib/services/write/commit'
import type { MemoryBudget } from './memory-budget'

/** What a handler is given: the parts of the request that its route declares, parsed, and who sent it. */
type HandlerInput<R extends Route> = {
  request: Request
  /** For memory that the request takes beyond its body. */
  budget: MemoryBudget
  params: PathParams<R>
  query: z.output<R['query']>
  body: z.output<R['body']>
} & (R['who'] extends 'public' ? unknown : Authentication & { app: App }) &
  (R extends { conditional: true } ? { precondition: Precondition } : unknown)

/** A handler returns the JSON of its 200, nothing for its 204, or a whole response. */
type HandlerOutput<R extends Route> =
  | (R['answers'] extends { 200: { json: infer Json } } ? z.output<Json> : never)
  | (R extends { dryRun: infer Json } ? z.output<Json> : never)
  | (R['answers'] extends { 204: object } ? void : never)
  | Response

/** One handler for each route under /api. The probes are served by lib/entry/server/probes.ts. */
export type Handlers<Group extends Routes> = {
  [Id in keyof Group as Group[Id]['path'] extends `/api/${string}` ? Id : never]: (
    input: HandlerInput<Group[Id]>,
  ) => HandlerOutput<Group[Id]> | Promise<HandlerOutput<Group[Id]>>
}
