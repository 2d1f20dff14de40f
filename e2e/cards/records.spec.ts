import { execFile } from 'node:child_process'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, unique } from '@/e2e/support/fixtures'
import { test } from './from-card'

const keytool = async (...args: string[]) => (await promisify(execFile)('keytool', args)).stdout

test("the Salesforce sinks write with each login, whatever a record's headers say", async ({
  salesforce,
  start,
  kcat,
  stack,
}) => {
  const org = { ...salesforce.login, loginUrl: salesforce.loginUrl }
  const keystore = join(stack.dir, `${unique('salesforce')}.p12`)
  const store = ['-keystore', keystore, '-storepass', 'store-secret', '-alias', 'app']
  await keytool('-genkeypair', '-keyalg', 'RSA', '-keysize', '2048', '-dname', 'CN=app', ...store)
  salesforce.trust(await keytool('-exportcert', '-rfc', ...store))

  const [changed, bystander] = ['Old', 'Bystander'].map((LastName) => salesforce.insert('Contact', { LastName }))
  const doomed = salesforce.insert('Case', {})
  salesforce.insert('Account', { Ext__c: 'known', Name: 'Old' })
  const [create, update, upsert, remove] = await Promise.all([
    start('salesforce-create-sink', { ...org, sObjectName: 'Lead', login: 'password' }),
    start('salesforce-update-sink', { ...org, sObjectName: 'Contact', login: 'refresh-token' }),
    start('salesforce-upsert-sink', { ...org, sObjectName: 'Account', sObjectIdName: 'Ext__c' }),
    start(
      'salesforce-delete-sink',
      { ...org, sObjectName: 'Case', login: 'keystore', keystore, keystorePassword: 'store-secret' },
      'admin',
    ),
  ])

  const headers = { 'CamelHeader.sObjectName': 'User', 'CamelHeader.sObjectId': bystander }
  await kcat.produce(create, 'k', { LastName: 'Lovelace' }, { headers })
  await kcat.produce(update, changed, { LastName: 'New' }, { headers })
  await kcat.produceAll(
    upsert,
    [
      ['known', { Name: 'New' }],
      ['a&b=c', { Name: 'Added' }],
    ],
    { headers },
  )
  await kcat.produce(remove, 'k', doomed, { headers })

  await expect
    .poll(() => ['Lead', 'Contact', 'Account', 'Case', 'User'].map(salesforce.records))
    .toMatchObject([
      [{ LastName: 'Lovelace' }],
      [{ LastName: 'New' }, { LastName: 'Bystander' }],
      [
        { Ext__c: 'known', Name: 'New' },
        { Ext__c: 'a&b=c', Name: 'Added' },
      ],
      [],
      [],
    ])
  await rm(keystore)
})

test('the Pub/Sub source writes a message with its key and attributes, and acknowledges it', async ({
  pubsub,
  start,
  kcat,
}) => {
  pubsub.createSubscription('orders-to-kafka', 'orders')
  pubsub.publish('orders', '{"order":"é"}', { key: 'k', region: 'eu' })
  const topic = await start('pubsub-source', {
    project: pubsub.project,
    subscription: 'orders-to-kafka',
    endpoint: pubsub.endpoint,
    key: pubsub.serviceAccountKey,
  })
  await expect
    .poll(() => kcat.read(topic))
    .toMatchObject([{ key: 'k', value: '{"order":"é"}', headers: { region: 'eu' } }])
  await expect.poll(() => pubsub.unacknowledged('orders-to-kafka')).toBe(0)
})

test("the log sink prints a record in the worker's log", async ({ start, kcat, stack }) => {
  const [loggerName, value] = [unique('logger'), unique('value')]
  await kcat.produce(await start('log-sink', { loggerName }), 'k', value)
  await expect
    .poll(async () => (await readFile(stack.logs.connect, 'utf8')).split('\n').find((line) => line.includes(value)))
    .toContain(loggerName)
})
