import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, test, unique } from '@/e2e/support/fixtures'
import type { Answer, Json } from '@/e2e/support/http'

type Send = (method: string, path: string, body?: unknown) => Promise<Answer>
const byName = (items: Json[], name: (item: Json) => string) =>
  Object.fromEntries(items.map((item) => [name(item), item]))

/** Each is a row of "Differences from Connect" in docs/api.md, and is applied to both sides' answers. */
const DIFFERENCES = {
  /** A write's answer may already list the tasks. */
  written: ({ tasks, ...info }: Json) => info,
  /** Keys come in another order, and what the worker fills in for converters and versions is left out. */
  validated: ({ name, error_count, groups, configs }: Json) => ({
    name,
    error_count,
    groups: groups.toSorted(),
    configs: byName(
      configs.map((each) =>
        /converter|plugin\.version$/.test(each.value.name)
          ? { value: { name: each.value.name, errors: each.value.errors } }
          : each,
      ),
      ({ value }) => value.name,
    ),
  }),
}

/** What a script does in a connector's life, and everything that it is answered. */
async function scenario(send: Send, name: string, topic: string) {
  const answers: Record<string, unknown> = {}
  const at = `/connectors/${name}`
  const config = quietSinkConfig({ topics: topic, 'tasks.max': '1' })
  async function step(method: string, path: string, body?: unknown, shape = (answer: Json) => answer) {
    const { status, headers, text } = await send(method, path, body)
    const answer = text && JSON.parse(text)
    const location = headers.location?.replace(/^.*(?=\/connectors\/)/, '')
    const label = `${Object.keys(answers).length} ${method} ${path}`
    answers[label] = { status, location, body: status < 300 ? shape(answer) : answer }
  }
  const reaches = (state: string, tasks: string[]) =>
    expect
      .poll(
        async () => {
          const { body } = await send('GET', `${at}/status`)
          return [body.connector?.state, body.tasks?.map((task) => task.state)]
        },
        { intervals: [100] },
      )
      .toEqual([state, tasks])
  const offsets = { offsets: [{ partition: { kafka_topic: topic, kafka_partition: 0 }, offset: { kafka_offset: 0 } }] }

  for (const path of ['', '/', '/health', '/nothing', '/connector-plugins', '/connector-plugins/?connectorsOnly=false'])
    await step('GET', path)
  for (const plugin of ['CamelSinkConnector', 'Nothing']) await step('GET', `/connector-plugins/${plugin}/config`)
  await step('DELETE', '/connectors')
  const validate = '/connector-plugins/CamelSinkConnector/config/validate'
  await step('PUT', validate, { ...config, name }, DIFFERENCES.validated)
  await step('PUT', validate, { ...config, name, 'errors.tolerance': 'some' }, DIFFERENCES.validated)
  await step('PUT', '/connector-plugins/FileStreamSink/config/validate', config)

  for (const part of ['', '/config', '/status', '/tasks', '/tasks/0/status', '/topics', '/offsets'])
    await step('GET', at + part)
  for (const part of ['/pause', '/resume', '/stop', '/topics/reset']) await step('PUT', at + part)
  for (const part of ['/restart', '/tasks/0/restart']) await step('POST', at + part)
  await step('PATCH', `${at}/config`, {})
  await step('DELETE', at)

  await step('PUT', `${at}/config`, { ...config, name: 'another' })
  await step('PUT', `${at}/config`, { ...config, 'errors.tolerance': 'some' })
  const creation = { name, config: { ...config, 'errors.log.enable': false }, initial_state: 'STOPPED' }
  await step('POST', '/connectors/', creation, DIFFERENCES.written)
  await step('POST', '/connectors', creation)
  await reaches('STOPPED', [])
  await step('PATCH', `${at}/offsets`, { offsets: [] })
  await step('PATCH', `${at}/offsets`, offsets)
  await step('GET', `${at}/offsets`)
  await step('DELETE', `${at}/offsets`)
  await step('GET', `${at}/offsets`)
  await step('PUT', `${at}/config`, { ...config, 'errors.tolerance': 'all' }, DIFFERENCES.written)
  await step('PATCH', `${at}/config`, { 'errors.tolerance': null, 'errors.retry.timeout': 5 }, DIFFERENCES.written)

  await step('PUT', `${at}/resume`)
  await reaches('RUNNING', ['RUNNING'])
  for (const part of ['', '/', '/config', '/status', '/tasks', '/tasks-config', '/topics']) await step('GET', at + part)
  for (const task of ['0', '9', 'x']) await step('GET', `${at}/tasks/${task}/status`)
  await step('GET', '/connectors/', undefined, (names) => names.includes(name))
  for (const query of ['expand=info', 'expand=status', 'expand=status&expand=info', 'expand=nothing'])
    await step('GET', `/connectors?${query}`, undefined, (all) => all[name])
  await step('DELETE', `${at}/offsets`)
  await step('PUT', `${at}/topics/reset`)
  for (const part of ['/tasks/9/restart', '/restart?onlyFailed=true', '/restart?includeTasks=true&onlyFailed=true'])
    await step('POST', at + part)
  // The one that answers with a status goes first: after a restart, RUNNING may still be that from before.
  for (const part of ['/restart?includeTasks=true', '/tasks/0/restart', '/restart']) {
    await reaches('RUNNING', ['RUNNING'])
    await step('POST', at + part)
  }

  await step('PUT', `${at}/pause`)
  await reaches('PAUSED', ['PAUSED'])
  await step('PUT', `${at}/stop`)
  await reaches('STOPPED', [])
  await step('GET', at)
  await step('DELETE', at)
  await step('GET', at)
  return JSON.parse(JSON.stringify(answers).replaceAll(name, 'NAME'))
}

test('one scenario gets the same answers from Connect and from Patchbay', async ({ patchbay, connect, topics }) => {
  const [direct, through, topic] = [unique('direct'), unique('through'), `payments.${unique('parity')}`]
  await topics.create(topic)
  const viaPatchbay: Send = (method, path, body) =>
    patchbay.api('admin').request(method, `/connect/dev${path}`, { body })
  try {
    const [real, ours] = await Promise.all([
      scenario(connect.request, direct, topic),
      scenario(viaPatchbay, through, topic),
    ])
    expect(ours).toEqual(real)
  } finally {
    await connect.removeAll([direct])
    await topics.delete(topic)
  }
})
