import type { Api } from '@/e2e/support/api'
import { connectClient } from '@/e2e/support/connect'
import { expect } from '@/e2e/support/fixtures'
import type { Json } from '@/e2e/support/http'
import { kcatClient } from '@/e2e/support/kcat'
import { topicAdmin } from '@/e2e/support/topics'

export const SMT = 'org.apache.kafka.connect.transforms'
export const STRING = 'org.apache.kafka.connect.storage.StringConverter'
export const JSON_VALUES = {
  'value.converter': 'org.apache.kafka.connect.json.JsonConverter',
  'value.converter.schemas.enable': 'false',
}

/** A chain from `{ alias: [type, settings] }`. */
export function chain(steps: Record<string, [type: string, settings?: Record<string, string>]>) {
  const keys = Object.entries(steps).flatMap(([alias, [type, settings]]) =>
    Object.entries({ type: `${SMT}.${type}`, ...settings }).map(([key, value]) => [
      `transforms.${alias}.${key}`,
      value,
    ]),
  )
  return { transforms: Object.keys(steps).join(), ...Object.fromEntries(keys) }
}

/** Posts each record's value to a receiver, with no retries. It stops at a record that fails, which it keeps. */
export const postingSink = (topic: string, receiver: { address: string }, extra: Record<string, string> = {}) => ({
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
  topics: topic,
  'camel.sink.component': 'http',
  'camel.sink.path.httpUri': `${receiver.address}/in`,
  'camel.sink.endpoint.httpMethod': 'POST',
  'camel.map.headers': 'false',
  'camel.map.properties': 'false',
  'key.converter': STRING,
  'value.converter': STRING,
  'errors.deadletterqueue.topic.name': `${topic}.dead`,
  'errors.deadletterqueue.topic.replication.factor': '-1',
  'errors.deadletterqueue.context.headers.enable': 'true',
  ...extra,
})

/** Reads JSON, and posts its field `text`. */
export const PICKS_TEXT = { ...JSON_VALUES, ...chain({ pick: ['ExtractField$Value', { field: 'text' }] }) }

export const numbered = (count: number, value: (at: number) => unknown) =>
  Array.from({ length: count }, (_, at): [string, unknown] => [`key-${at}`, value(at)])

export const post = (api: Api, name: string, path: string, body: object = {}) =>
  api.request('POST', `${api.path(name)}${path}`, { body })

export const deadLettersOf = async (api: Api, name: string, query = '') =>
  (await api.request('GET', `${api.path(name)}/dead-letters${query}`)).body

export async function trial(api: Api, name: string, body: object) {
  const answer = await post(api, name, '/trial', body)
  expect(answer.status, answer.text).toBe(200)
  const results = Object.fromEntries(answer.body.checks.map((check: Json) => [check.name, check.result]))
  return {
    ...answer.body,
    results,
    check: (wanted: string) => answer.body.checks.find((check: Json) => check.name === wanted),
    text: answer.text,
  }
}

/** Waits until the connector's latest run has ended, and gives it. */
export async function ended(api: Api, name: string, timeout = 90_000) {
  let run: Json
  const state = async () =>
    (run = (await api.request('GET', `${api.path(name)}/runs`)).body?.items?.[0])?.state ?? 'running'
  await expect.poll(state, { intervals: [200], timeout }).not.toBe('running')
  return run
}

interface Place {
  brokers: string[]
  connect: string
  /** The topic in which that Connect keeps its sources' offsets. */
  offsetsTopic?: string
}

/** The connectors, topics, consumer groups and source offsets of an installation's temporary runs, as Kafka and Connect tell. */
export async function leftovers({ brokers, connect, offsetsTopic = 'connect-offsets' }: Place, topicPrefix: string) {
  const admin = topicAdmin(brokers)
  const names = await Promise.all([
    connectClient(connect).names(),
    admin.list(),
    admin.withAdmin(async (each) => (await each.listGroups()).groups.map(({ groupId }) => groupId)),
    kcatClient(brokers)
      .table(offsetsTopic)
      .then((table) => [...table.keys()]),
  ])
  return names.flat().filter((name) => name.includes(`${topicPrefix}-run.`))
}

export const leavesNothing = (place: Place, { topicPrefix }: { topicPrefix: string }, timeout = 90_000) =>
  expect.poll(() => leftovers(place, topicPrefix), { timeout }).toEqual([])
