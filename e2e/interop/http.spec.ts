import { camel, expect, test } from './kamelet-worker'

test.use({
  workerSetup: { plugins: [{ name: 'http', kamelets: ['timer-source', 'http-sink'], artifacts: camel('http') }] },
})

test('a timer feeds an HTTP sink, through a pause and a restart', async ({ start, receiver, records }) => {
  const timer = await start('timer-source', { message: 'hello', period: '300' })
  await start('http-sink', { topics: timer.topic, url: `${receiver.url}/kamelet` })
  await start('http-sink', { topics: timer.topic, url: `${receiver.url}/generic` }, { binding: 'generic' })
  for (const path of ['/kamelet', '/generic'])
    await expect.poll(() => receiver.requests.find((each) => each.path === path)?.body).toBe('hello')
  await timer.pause()
  await timer.restart()
  const before = (await records.texts(timer.topic)).length
  await timer.resume()
  await expect.poll(async () => (await records.texts(timer.topic)).length).toBeGreaterThan(before)
})
