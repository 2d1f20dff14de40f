import { BINARY, expect, TEXT, unique } from './kamelet-worker'
import { test } from './salesforce-org'

const json = JSON.stringify

/** The sinks' tests for one binding. The Kamelets name the object and the ID in a record's value. */
export function testSinks(binding: string) {
  const isKamelet = binding === 'kamelet'

  test(`${binding}: each sink skips a tombstone, outlasts a 503 and writes text intact`, async ({
    org,
    start,
    records,
  }) => {
    const [contact, doomed, spared] = ['Contact', 'Case', 'Case'].map((type) => org.insert(type, {}))
    const sink = (verb: string, entries: Record<string, string>) =>
      start(`salesforce-${verb}-sink`, { ...org.entries, ...entries }, { binding })
    const [create, update, remove] = await Promise.all([
      sink('create', { sObjectName: 'Lead' }),
      sink('update', { sObjectName: 'Contact' }),
      sink('delete', { sObjectName: 'Case' }),
    ])
    const fields = { LastName: TEXT, Amount__c: 1234567890.12345, Phone: null }

    org.failNext(2)
    await records.produce(create.topic, [null, json(fields)])
    await expect.poll(() => org.records('Lead')).toEqual([{ ...fields, Id: expect.any(String) }])

    org.failNext(1)
    const change = isKamelet ? { sObjectName: 'Contact', sObjectId: contact, payload: fields } : fields
    await records.produce(update.topic, [null, json(change)], contact)
    await expect.poll(() => org.records('Contact')).toEqual([{ ...fields, Id: contact }])

    org.failNext(1)
    const deletion = isKamelet ? json({ sObjectName: 'Case', sObjectId: doomed }) : doomed!
    await records.produce(remove.topic, [null, deletion], spared)
    await expect.poll(() => org.records('Case')).toEqual([{ Id: spared }])
    for (const each of [create, update, remove]) await each.running()
  })

  test(`${binding}: a record that Salesforce refuses is never dropped`, async ({ org, start, records, topics }) => {
    const deadLetters = `payments.${unique('refused')}`
    await topics.create(deadLetters)
    const entries = { ...org.entries, sObjectName: 'Lead' }
    const tolerant = { 'errors.tolerance': 'all', 'errors.deadletterqueue.topic.name': deadLetters }
    const [strict, lenient] = await Promise.all([
      start('salesforce-create-sink', entries, { binding }),
      start('salesforce-create-sink', entries, { binding, config: tolerant }),
    ])
    for (const { topic } of [strict, lenient]) await records.produce(topic, [BINARY, json({ LastName: topic })])
    await expect.poll(strict.trace).toContain('JSON_PARSER_ERROR')
    await expect.poll(() => records.read(deadLetters)).toEqual([BINARY])
    await expect.poll(() => org.records('Lead')).toMatchObject([{ LastName: lenient.topic }])
  })

  if (isKamelet) return
  test(`${binding}: an upsert is matched by its key, and a tombstone can delete`, async ({ org, start, records }) => {
    const [doomed, spared] = [org.insert('Case', {}), org.insert('Case', {})]
    const deletion = { sObjectName: 'Case', deleteBy: 'tombstone', notFoundBehaviour: 'NULL' }
    const [upsert, remove] = await Promise.all([
      start('salesforce-upsert-sink', { ...org.entries, sObjectName: 'Account', sObjectIdName: 'Ext__c' }, { binding }),
      start('salesforce-delete-sink', { ...org.entries, ...deletion }, { binding }),
    ])
    const key = 'a+b %41 c&d=e ?f #g/é'
    org.failNext(1)
    await records.produce(upsert.topic, [json({ Name: 'Old' }), null, json({ Name: TEXT })], key)
    await expect.poll(() => org.records('Account')).toMatchObject([{ Ext__c: key, Name: TEXT }])

    await records.produce(remove.topic, [spared], spared)
    await records.produce(remove.topic, [null], 'deleted-long-ago')
    await records.produce(remove.topic, [null], doomed)
    await expect.poll(() => org.records('Case')).toEqual([{ Id: spared }])

    await records.produce(upsert.topic, [BINARY], key)
    await expect.poll(upsert.trace).toContain('JSON_PARSER_ERROR')
  })
}
