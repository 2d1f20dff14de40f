import { setTimeout as sleep } from 'node:timers/promises'
import { deadLettersOf, JSON_VALUES, leftovers, numbered, post, postingSink } from '@/e2e/runs/support'
import type { Api } from '@/e2e/support/api'
import { timerConfig } from '@/e2e/support/configs'
import type { Deployment } from '@/e2e/support/deployment'
import type { Json } from '@/e2e/support/http'
import { kcatClient } from '@/e2e/support/kcat'
import { unique } from '@/e2e/support/names'
import { topicAdmin } from '@/e2e/support/topics'
import { startReceiver } from '@/lib/entry/demo/receiver'
import { seeded } from './random'
import type { FaultStack } from './stack'
import { watch } from './watch'

const LETTERS = 30
const ROUTINE = [200, 409, 429, 503]
/** A client then cancels its trial. */
const TRIAL_PATIENCE_MS = 8000

/** A cured sink with dead letters, and two clients: one tries configs, and one resends a few dead letters at a time. */
export async function startRuns(stack: FaultStack, patchbay: Deployment, seed: number, webs: (() => Api)[]) {
  const [name, receiver] = [unique('resent'), await startReceiver()]
  const topic = `payments.${name}`
  const api = () => webs[0]!()
  const list = (status: string): Promise<Json> => deadLettersOf(api(), name, `?status=${status}`).catch(() => ({}))
  await kcatClient(stack.brokers).produceAll(
    topic,
    numbered(LETTERS, (at) => `letter ${at}`),
  )
  await api().put(name, { config: postingSink(topic, receiver, { ...JSON_VALUES, 'errors.tolerance': 'all' }) })
  const { items = [] } = await watch(
    () => list('open'),
    ({ total }) => total === LETTERS,
  )
  // Records that it has not committed would be delivered by the cured sink itself.
  await watch(
    () => api().request('GET', `${api().path(name)}/offsets`),
    ({ text }) => text.includes(`:${LETTERS}}`),
  )
  const config = postingSink(topic, receiver, { 'errors.tolerance': 'all' })
  await api().put(name, { config })

  const answers: { path: string; status: number; text: string }[] = []
  let stopped = false
  async function call(web: Api, path: string, body: object) {
    const answer = await post(web, name, path, body).catch(() => undefined)
    if (answer) answers.push({ path, ...answer })
  }
  const cancelTrials = (web: Api) => web.request('DELETE', `${web.path(name)}/trial`).catch(() => {})
  async function client(label: string, act: (random: ReturnType<typeof seeded>) => Promise<unknown>) {
    for (const random = seeded(`${label} ${seed}`); !stopped; await sleep(random.between(500, 2000))) await act(random)
  }
  const clients = [
    client('trials', async (random) => {
      const body =
        random.next() < 0.5 ? { config, records: [{ value: 'tried' }] } : { config: timerConfig(`${topic}.never`) }
      await Promise.race([call(random.pick(webs)(), '/trial', body), sleep(TRIAL_PATIENCE_MS)])
      await Promise.race([cancelTrials(random.pick(webs)()), sleep(1000)])
    }),
    client('resends', (random) => {
      const ids = [random.pick(items), random.pick(items)].map((item: Json) => item.id)
      return Promise.race([call(random.pick(webs)(), '/dead-letters/resend', { ids }), sleep(2000)])
    }),
  ]
  const received = () => new Set(receiver.requests.map(({ body }) => body))
  const count = (path: string) => answers.filter((answer) => answer.path === path && answer.status === 200).length

  /** Call it once the faults are over. It resends the rest, and gives each check with what is wrong. */
  async function finish() {
    stopped = true
    await Promise.all(clients)
    const amid = `${count('/trial')} trials and ${count('/dead-letters/resend')} resends`
    const open = await watch(
      async () => {
        await cancelTrials(api())
        await call(api(), '/dead-letters/resend', {})
        return (await list('open')).total
      },
      (total) => total === 0,
      3,
    )
    const left = await watch(
      () => leftovers(stack, patchbay.topicPrefix).catch((error) => [`${error}`]),
      ({ length }) => length === 0,
      3,
    )
    const marked = ((await list('dealt-with')).items ?? []).map((item: Json) => item.value)
    const strays = [
      ...(await topicAdmin(stack.brokers).list()).filter((each) => each === `${topic}.never`),
      ...(received().has('tried') ? ['the receiver'] : []),
    ]
    await receiver.close()
    return {
      amid,
      checks: {
        'every dead letter was resent in the end': open === 0 && marked.length === LETTERS ? [] : [`${open} are open`],
        'every one that is marked as dealt with has arrived': marked.filter((value: string) => !received().has(value)),
        'no trial wrote to a real topic or far end': strays,
        'no temporary run left a connector, topic, group or offset': left,
        'no trial or resend had an answer out of the ordinary': answers
          .filter(({ status }) => !ROUTINE.includes(status))
          .map(({ text }) => text),
      },
    }
  }
  return { finish }
}
