import { violations } from '@/e2e/support/axe'
import { field, fill, formReady, reviewAndSave } from '@/e2e/support/form'
import { camel, expect, unique } from './kamelet-worker'
import { test } from './salesforce-org'
import { testSinks } from './salesforce-sinks'
import { testSource } from './salesforce-source'

const kamelets = ['source', 'create-sink', 'update-sink', 'delete-sink', 'composite-upsert-sink']
test.use({
  workerSetup: {
    plugins: [
      {
        name: 'salesforce',
        kamelets: kamelets.map((each) => `salesforce-${each}`),
        artifacts: camel('salesforce', 'jackson', 'jsonpath'),
        stock: true,
      },
      // Connect takes the generic classes from the folder whose path sorts last, as the docs say and our image relies on.
      { name: 'earlier', kamelets: ['timer-source'], artifacts: camel('timer'), stock: true },
    ],
  },
})

testSource('generic', 'client_credentials')
testSinks('generic')
testSource('kamelet', 'password')
testSinks('kamelet')

test('the form starts with client credentials, and keeps what was typed when the plugin is changed', async ({
  page,
  patchbay,
  org,
  topics,
  kcat,
}) => {
  const name = unique('chosen')
  const topic = `payments.${name}`
  await topics.create(topic)
  await patchbay.signIn(page, 'engineer')
  await page.goto(`${patchbay.url}/clusters/dev/new/salesforce-source`)
  await formReady(page)
  await expect(field(page, 'Sign in with')).toHaveValue('client-credentials')
  await fill(page, {
    Name: name,
    'PushTopic name': 'Contacts',
    Query: 'SELECT Id FROM Contact',
    'Login URL': org.loginUrl,
    'Consumer key': org.login.clientId,
    'Consumer secret': org.login.clientSecret,
    'Kafka topic': topic,
  })

  const plugin = field(page, 'Runs with')
  await plugin.selectOption('kamelet')
  await expect(plugin).toHaveAccessibleDescription(/only with a password/)
  await fill(page, { 'User name': org.login.userName, Password: org.login.password })
  await plugin.selectOption('generic')
  await expect(field(page, 'Password')).toBeHidden()
  await plugin.selectOption('kamelet')
  await expect(page).toHaveURL(/\?binding=kamelet$/)
  expect(await violations(page)).toEqual([])
  const link = page.url()
  await reviewAndSave(page, name)

  org.publish('/topic/Contacts', { Name: 'Ada' })
  await expect.poll(() => kcat.read(topic)).toContainEqual(expect.objectContaining({ value: '{"Name":"Ada"}' }))
  const { config } = (await patchbay.api('admin').get(name)).body
  expect(config['connector.class']).toMatch(/CamelSalesforcesourceSourceConnector$/)
  await patchbay.api('admin').delete(name)

  await page.goto(link)
  await expect(plugin).toHaveValue('kamelet')
})
