import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { answersOk, startChild } from '@/lib/entry/demo/child'
import { unique } from './names'
import { freePort } from './ports'
import { cliPath } from './serve-process'

export interface Pipeline {
  input: string
  table: string
  output: string
}

/** The arguments of `patchbay enrich`, with a settings file in which only `kafka` is right. */
export function enrichArgs(dir: string, brokers: string[], { input, table, output }: Pipeline) {
  mkdirSync(dir, { recursive: true })
  const config = join(dir, `${unique('settings')}.yaml`)
  const clusters = { dev: { url: '${UNSET_URL}', topic: 'legacy-registry' } }
  writeFileSync(config, JSON.stringify({ kafka: { brokers }, keys: ['${UNSET_KEY}'], clusters }))
  const flags = { config, input, table, output, on: 'user.id', as: 'profile' }
  return ['enrich', ...Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value])]
}

/** One `patchbay enrich` process. */
export async function startEnricher(dir: string, brokers: string[], pipeline: Pipeline, more: string[] = []) {
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const log = join(dir, `enrich-${port}.log`)
  const args = [cliPath(), ...enrichArgs(dir, brokers, pipeline), '--port', String(port), ...more]
  const child = startChild({ name: 'patchbay enrich', command: process.execPath, args, log })
  const isReady = () => answersOk(`${url}/readyz`)

  /** The samples of one metric, or of one with its labels. */
  async function samples(name: string) {
    const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n').map((line) => line.split(' '))
    const wanted = `patchbay_enrich_${name}`
    return lines.filter(([each]) => each === wanted || each!.startsWith(`${wanted}{`)).map(([, value]) => Number(value))
  }
  return {
    ...child,
    isReady,
    samples,
    ready: () => child.waitUntil(isReady),
    logs: () => readFileSync(log, 'utf8'),
    metric: async (name: string) => (await samples(name)).reduce((sum, value) => sum + value, 0),
  }
}

export type Enricher = Awaited<ReturnType<typeof startEnricher>>
