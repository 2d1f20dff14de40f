import { expect, test, unique } from '@/e2e/support/fixtures'
import { press } from '@/e2e/support/form'
import type { Json } from '@/e2e/support/http'
import { eventsOf, save, shows } from '@/e2e/worker/observe'
import { ended, JSON_VALUES, leavesNothing, PICKS_TEXT, post, postingSink } from './support'

test('under review, with records off, a reviewer tries a request and approves a set-aside and a resend', async ({
  deploy,
  kcat,
  receiver,
  page,
  stack,
}) => {
  const patchbay = await deploy({
    settings: (s) => Object.assign(s.clusters.dev, { review: true, autoRestart: { enabled: false } }),
  })
  const [name, engineer, reviewer] = [unique('reviewed'), patchbay.api('engineer'), patchbay.api('reviewer')]
  const topic = `payments.${name}`
  const bodies = () => receiver.requests.map(({ body }) => body)
  async function approve({ status, body }: Json) {
    expect(status).toBe(202)
    const answer = await reviewer.request('POST', `/api/v1/requests/${body.id}/approve`, {
      body: { revision: body.revision },
    })
    expect(answer.status, answer.text).toBe(200)
  }
  await kcat.produceAll(topic, [
    ['a', { text: 'before' }],
    ['b', '"private"'],
    ['c', { text: 'after' }],
  ])
  await save(patchbay.api('admin'), name, { config: postingSink(topic, receiver, PICKS_TEXT), team: 'payments' })
  await shows(engineer, name, { health: 'failed' })

  const aside = await post(engineer, name, '/set-aside')
  expect(aside.body).toMatchObject({ kind: 'run', effect: `Set aside: The record at ${topic}, partition 0, offset 1.` })
  expect((await engineer.request('GET', `${engineer.path(name)}/runs`)).body.items).toEqual([])
  await approve(aside)
  expect(await ended(engineer, name)).toMatchObject({ state: 'done' })
  await expect.poll(bodies).toEqual(['before', 'after'])
  expect(await eventsOf(engineer, name, 'set-aside')).toMatchObject([{ actor: 'engineer', approver: 'reviewer' }])

  const cured = { config: postingSink(topic, receiver, JSON_VALUES) }
  expect(await post(engineer, name, '/trial', cured)).toMatchObject({
    status: 403,
    body: { detail: expect.stringContaining('review') },
  })
  const edit = await engineer.put(name, cured)
  const tried = await reviewer.request('POST', `/api/v1/requests/${edit.body.id}/trial`, {
    body: { revision: edit.body.revision },
  })
  expect(tried.body).toMatchObject({ records: [], notes: [expect.stringContaining('Records are not shown')] })
  await patchbay.startSession(page, 'reviewer')
  await page.goto(`${patchbay.url}/requests/${edit.body.id}`)
  await page.getByText('Try it on records that you paste').click()
  await page.getByLabel('Records', { exact: true }).fill('"fine"\n{broken')
  await press(page, 'Try it')
  await expect(page.getByRole('list', { name: 'Checks' })).toContainText('Failed Converters 1 of 2 records failed.')
  await approve(edit)

  await shows(engineer, name, { sync: 'synced', health: 'running' })
  const resend = await post(engineer, name, '/dead-letters/resend')
  expect(resend.text + aside.text).not.toContain('private')
  expect(bodies()).not.toContain('private')
  await approve(resend)
  expect(await ended(engineer, name)).toMatchObject({ kind: 'resend', state: 'done' })
  expect(bodies().filter((body) => body === 'private')).toHaveLength(1)
  await leavesNothing(stack, patchbay)
})
