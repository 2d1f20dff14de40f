import { expect, test, timerConfig } from '@/e2e/support/fixtures'
import { field, fill, formReady, openForEdit, press, reviewAndSave } from '@/e2e/support/form'

const PERIOD = 'camel.source.endpoint.period'
const INTERVAL = 'Interval in milliseconds'

test.beforeEach(({ page, patchbay }) => patchbay.startSession(page, 'engineer'))

test('a name in use is refused at its field, and an edit outlives a deletion', async ({ page, context, patchbay }) => {
  const { name, stored } = await openForEdit(page, patchbay, timerConfig('payments.form'))
  await fill(page, { [INTERVAL]: '2000' })
  const other = await context.newPage()
  await other.goto(`${patchbay.url}/clusters/dev/new/timer-source`)
  await formReady(other)
  await fill(other, { Name: name, 'Kafka topic': 'payments.form' })
  await press(other, 'Review')
  await expect(field(other, 'Name')).toHaveAccessibleDescription(/already exists/)
  await other.close()

  await patchbay.api('admin').delete(name)
  await expect.poll(async () => (await patchbay.api('admin').get(name)).status).toBe(404)
  await press(page, 'Review')
  await expect(page.getByText('was deleted while you were editing')).toBeVisible()
  await reviewAndSave(page, name)
  expect((await stored()).config[PERIOD]).toBe('2000')
})

test('a stale edit shows what the other save changed, and loses nothing', async ({ page, patchbay }) => {
  const { name, stored } = await openForEdit(page, patchbay, timerConfig('payments.form'))
  await fill(page, { [INTERVAL]: '2000', Message: 'mine' })
  await press(page, 'Review')
  await expect(page.getByRole('row', { name: PERIOD })).toContainText('2000')
  const theirs = timerConfig('payments.theirs', { [PERIOD]: '3000', 'errors.tolerance': 'all' })
  expect((await patchbay.api('admin').put(name, { config: theirs })).status).toBe(200)
  await press(page, 'Save changes')

  const notice = page.getByRole('region', { name: 'The other save' })
  await expect(notice).toBeFocused()
  await expect(notice.getByRole('row', { name: 'topics' })).toContainText('payments.theirs')
  await expect(field(page, 'Kafka topic')).toHaveValue('payments.theirs')
  await expect(field(page, 'When a record fails')).toHaveValue('all')
  await expect(field(page, INTERVAL)).toHaveValue('2000')
  await expect(field(page, INTERVAL)).toHaveAccessibleDescription(/other save set this to "3000"/)
  await reviewAndSave(page, name)
  expect((await stored()).config).toMatchObject({
    ...theirs,
    [PERIOD]: '2000',
    'transforms.message.static.value': 'mine',
  })
})

test('a save that is answered with 503 says so, and can be sent again', async ({ page, patchbay }) => {
  const { name, stored } = await openForEdit(page, patchbay, timerConfig('payments.form'))
  await fill(page, { [INTERVAL]: '2000' })
  await press(page, 'Review')
  await expect(page.getByRole('button', { name: 'Save changes' })).toBeVisible()
  // The answer is a stand-in for an outage of Kafka, which takes many seconds to show.
  await page.route(
    `**/api/v1/**/${name}`,
    (route) => route.fulfill({ status: 503, json: { detail: 'Kafka does not answer.' } }),
    { times: 1 },
  )
  await press(page, 'Save changes')
  await expect(page.getByRole('alert').filter({ hasText: 'Kafka does not answer.' })).toBeFocused()
  await press(page, 'Back to the form')
  await expect(field(page, INTERVAL)).toHaveValue('2000')
  await reviewAndSave(page, name)
  expect((await stored()).config[PERIOD]).toBe('2000')
})
