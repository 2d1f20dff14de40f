import { violations } from '@/e2e/support/axe'
import { quietSinkConfig, timerConfig } from '@/e2e/support/configs'
import { expect, test, unique } from '@/e2e/support/fixtures'

const RATE = /^\d[\d.]*\/s$/

test('the traffic of a source and its sink shows in the API, the registry, Flow and their pages', async ({
  deploy,
  topics,
  kcat,
  page,
}) => {
  const id = unique('traffic')
  const [source, twin, sink, topic] = [`${id}-source`, `${id}-twin`, `${id}-sink`, `payments.${id}`]
  const [patchbay] = await Promise.all([
    deploy({ settings: (s) => void (s.lag = { sampleSeconds: 1 }) }),
    topics.create(topic),
  ])
  const api = patchbay.api('engineer')
  const trafficOf = async (name: string) => (await api.request('GET', `${api.path(name)}/traffic`)).body
  const config = timerConfig(topic, {
    'camel.source.endpoint.period': '100',
  })
  const saves = await Promise.all([
    api.put(source, { config }),
    api.put(twin, { config, state: 'stopped' }),
    api.put(sink, { config: quietSinkConfig({ topics: topic }) }),
  ])
  expect(saves.map(({ status }) => status)).toEqual([201, 201, 201])
  await patchbay.startSession(page, 'engineer')

  await test.step('both move about ten records a second, and a stopped source on the same topic moves none', async () => {
    for (const name of [source, sink])
      await expect.poll(async () => Math.abs((await trafficOf(name)).perSecond - 10)).toBeLessThan(3)
    expect(await trafficOf(twin)).toMatchObject({ perSecond: 0, lastRecordAt: null })
    expect((await api.request('GET', `${api.path('absent')}/traffic`)).status).toBe(404)
    const { items } = (await api.list({ q: id, sort: 'traffic' })).body
    expect(items[0]).toMatchObject({ name: twin, traffic: { perSecond: 0 } })
  })

  await test.step('the pages show it', async () => {
    await page.goto(`${patchbay.url}/registry?q=${id}`)
    await page.getByRole('columnheader', { name: 'Traffic' }).getByRole('link').click()
    await expect(page).toHaveURL(/sort=-traffic/)
    await expect(page.getByRole('row').last()).toContainText(twin)
    await expect(page.getByRole('row', { name: source }).getByRole('cell').getByText(RATE).last()).toBeVisible()

    await page.goto(`${patchbay.url}/flow?cluster=dev&connector=${source}`)
    await expect(page.getByLabel(`${sink} reads ${topic}`)).toHaveText(RATE)
    await expect(page.getByLabel(`${twin} writes ${topic}`)).toHaveText('0/s')

    await page.goto(`${patchbay.url}/clusters/dev/connectors/${source}`)
    const panel = page.getByRole('region', { name: 'Traffic' })
    await expect(panel.getByRole('definition')).toHaveText([RATE, 'just now'])
    await expect(panel.getByRole('img', { name: /^Records a second over the last/ })).toBeVisible()
    await expect(panel.getByRole('link', { name: twin })).toBeVisible()
    expect(await violations(page, { within: 'section:has([aria-label^="Records a second"])' })).toEqual([])

    await api.put(source, { config, state: 'stopped' })
    await expect(panel.getByRole('definition').first()).toHaveText('0/s')
  })

  await test.step("after a restart, a source's last record is still known", async () => {
    await patchbay.stop()
    await patchbay.start()
    const newest = new Date(
      Number(await kcat.run(['-C', '-t', topic, '-o', '-1', '-e', '-q', '-f', '%T'])),
    ).toISOString()
    await expect.poll(() => trafficOf(source)).toMatchObject({ perSecond: 0, lastRecordAt: newest })
  })
})
