import { expect, TEXT, unique } from './kamelet-worker'
import { test } from './salesforce-org'

const REPLAY_ID = 'CamelHeader.CamelSalesforceReplayId'
const like = (text: string) => `SELECT Id, Name FROM Contact WHERE Name LIKE '${text}'`

/** The source's tests for one binding. `grant` is the OAuth grant of its default login. */
export function testSource(binding: string, grant: string) {
  const isKamelet = binding === 'kamelet'
  // On the generic classes, a field refuses "%" beside the other characters, so it gets a query of its own.
  const query = like(isKamelet ? '%ada+b & 100% ?#1%' : 'a+b & c ?#1')

  test(`${binding}: the source misses no event over a pause and a restart`, async ({ org, start, kcat }) => {
    const entries = { ...org.entries, pushTopic: 'Contacts', query }
    const source = await start('salesforce-source', entries, { binding })
    const names = async () => [...new Set((await kcat.read(source.topic)).map(({ value }) => JSON.parse(value!).Name))]
    await source.running()
    await expect.poll(org.subscriptions).toContain('/topic/Contacts')
    org.publish('/topic/Contacts', { Name: TEXT })
    await expect.poll(names).toEqual([TEXT])

    await source.pause()
    org.publish('/topic/Contacts', { Name: 'while paused' })
    await source.restart()
    org.publish('/topic/Contacts', { Name: 'while restarting' })
    await source.resume()
    await expect.poll(names).toEqual([TEXT, 'while paused', 'while restarting'])

    const repeats = (await kcat.read(source.topic)).filter(({ value }) => JSON.parse(value!).Name === TEXT)
    expect(repeats.length).toBeGreaterThan(1)
    for (const { headers } of repeats) {
      expect(headers).toMatchObject({
        [REPLAY_ID]: '1',
        'CamelHeader.CamelSalesforceEventType': 'created',
      })
    }
    expect(new Set(org.grantsUsed)).toEqual(new Set([grant]))
    // Salesforce reports every operation that a PushTopic does not turn off.
    expect(org.records('PushTopic')).toMatchObject([{ Name: 'Contacts', Query: query }])
    expect(Object.entries(org.records('PushTopic')[0]!).filter(([, value]) => value === false)).toEqual([])
  })

  test(`${binding}: a query's wildcards arrive as typed`, async ({ org, start }) => {
    await start('salesforce-source', { ...org.entries, pushTopic: 'Contacts', query: like('%Lovelace%') }, { binding })
    await expect.poll(() => org.records('PushTopic')).toMatchObject([{ Query: like('%Lovelace%') }])
  })

  test(`${binding}: platform events and change data arrive whole, from where the card says`, async ({
    org,
    start,
    kcat,
  }) => {
    const event = `${unique('Order').replaceAll('-', '_')}__e`
    const fields = { Note__c: TEXT, Amount__c: 12.5, Paid__c: true }
    const changed = { ...fields, MailingAddress: { City: 'Zürich' } }
    org.publish(`/event/${event}`, { Note__c: 'up to the replay ID' })
    org.publish(`/event/${event}`, fields)
    org.publish('/data/ContactChangeEvent', { Note__c: 'before the start' })
    const common = { ...org.entries, login: 'password', query: 'SELECT Id FROM Contact' }
    const [events, changes] = await Promise.all([
      start(
        'salesforce-source',
        { ...common, channel: 'platform-event', event, start: 'replay-id', replayId: '1' },
        { binding },
      ),
      start(
        'salesforce-source',
        { ...common, channel: 'change-data', changeEvent: 'ContactChangeEvent', start: 'new' },
        { binding },
      ),
    ])
    await Promise.all([events.running(), changes.running()])
    await expect.poll(org.subscriptions).toContain('/data/ContactChangeEvent')
    org.publish('/data/ContactChangeEvent', changed)

    // Camel 4 sometimes subscribes twice as it starts, so repeats are dropped as the docs tell a reader to.
    async function payloads(topic: string) {
      const read = await kcat.read(topic)
      const distinct = new Map(read.map(({ headers, value }) => [headers[REPLAY_ID], value!]))
      return [...distinct.values()].map((value) => JSON.parse(isKamelet ? JSON.parse(value) : value).data.payload)
    }
    await expect.poll(() => payloads(events.topic)).toMatchObject([fields])
    await expect
      .poll(() => payloads(changes.topic))
      .toMatchObject([{ ...changed, ChangeEventHeader: { changeType: 'CREATE', recordIds: [expect.any(String)] } }])
  })
}
