import { quietSinkConfig, timerConfig } from '@/e2e/support/configs'
import { expect, test, unique } from '@/e2e/support/fixtures'

test('the flow joins a source to its sink through their topic, and follows their health', async ({
  patchbay,
  topics,
  connect,
  page,
}) => {
  const [source, sink] = [unique('ticks'), unique('reader')]
  const topic = `payments.${source}`
  await topics.create(topic)
  const api = patchbay.api('engineer')
  expect((await api.put(source, { config: timerConfig(topic) })).status).toBe(201)
  const config = quietSinkConfig({ 'topics.regex': `payments\\.${source}.*` })
  expect((await api.put(sink, { config })).status).toBe(201)
  const blocked: string[] = []
  page.on('console', (message) => /Content Security Policy/i.test(message.text()) && blocked.push(message.text()))

  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${source}`)
  await expect(page.getByRole('region', { name: 'Lag' })).toHaveCount(0)
  await page.getByRole('link', { name: 'Show its topics and neighbours' }).click()
  const picture = page.getByRole('application', { name: 'Flow picture' })
  const node = (name: string) => picture.getByRole('link', { name })
  await expect(node(source)).toContainText('Running')
  await expect(node(sink)).toContainText('Running')
  await expect(picture.getByLabel(`${source} writes ${topic}`)).toBeAttached()
  await expect(picture.getByLabel(`${sink} reads ${topic}`)).toBeAttached()
  const boxes = await Promise.all([node(source), picture.getByTitle(topic), node(sink)].map((it) => it.boundingBox()))
  const lefts = boxes.map((box) => box!.x)
  expect(lefts).toEqual([...new Set(lefts)].sort((a, b) => a - b))

  const colour = () => node(sink).evaluate((link) => getComputedStyle(link).backgroundColor)
  const running = await colour()
  await connect.pause(sink)
  await expect(node(sink)).toContainText('Paused')
  expect(await colour()).not.toBe(running)
  const words = page.getByRole('region', { name: 'In words' }).getByRole('listitem')
  await expect(words).toHaveText([`${source}RunningWrites ${topic}`, `${sink}PausedReads ${topic}`])

  await test.step('a phone shows the boxes in one column, at about their full size', async () => {
    const wide = page.viewportSize()!
    await page.setViewportSize({ width: 390, height: 844 })
    const placed = () =>
      Promise.all([node(source), picture.getByTitle(topic), node(sink)].map((it) => it.boundingBox()))
    const fits = (box) => box !== null && box.width > 240 && box.x > 0 && box.x + box.width < 390
    await expect.poll(async () => (await placed()).map(fits)).toEqual([true, true, true])
    const tops = (await placed()).map((box) => box!.y)
    expect(tops).toEqual([...new Set(tops)].sort((a, b) => a - b))
    await page.setViewportSize(wide)
  })

  await test.step('a topic that a source no longer writes is not drawn, though Connect still lists it', async () => {
    const [moved, former, next] = [unique('moved'), `payments.${unique('former')}`, `payments.${unique('next')}`]
    await Promise.all([topics.create(former), topics.create(next)])
    const listed = async () => (await connect.request('GET', `/connectors/${moved}/topics`)).body[moved].topics
    await api.put(moved, { config: timerConfig(former) })
    await expect.poll(listed).toEqual([former])
    await api.put(moved, { config: timerConfig(next) })
    const drawn = async () => (await api.request('GET', `/api/v1/clusters/dev/flow?connector=${moved}`)).body.connectors
    await expect.poll(drawn).toMatchObject([{ writes: [next] }])
    expect(await listed()).toContain(former)
    await patchbay.api('admin').delete(moved)
  })

  await page.getByRole('navigation', { name: 'Team' }).getByRole('link', { name: 'payments' }).click()
  await expect(page).toHaveURL(/\/flow\?cluster=dev&team=payments$/)
  await expect(picture.getByLabel(`${sink} reads ${topic}`)).toBeAttached()
  await node(sink).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(sink)
  expect(blocked).toEqual([])
  await Promise.all([source, sink].map((name) => patchbay.api('admin').delete(name)))
})
