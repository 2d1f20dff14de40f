import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, press, unfold } from '@/e2e/support/form'

const INTERVAL = 'Interval in milliseconds'

test.beforeEach(({ page, patchbay }) => patchbay.startSession(page, 'engineer'))

test('invalid input gets its messages at the fields, and the form keeps what was typed', async ({ page, patchbay }) => {
  await page.goto(`${patchbay.url}/clusters/dev/new/timer-source`)
  await formReady(page)
  await fill(page, { Name: 'a/b', Message: 'kept', [INTERVAL]: 'soon' })
  await press(page, 'Review')
  await expect(field(page, 'Name')).toBeFocused()
  await expect(field(page, INTERVAL)).toHaveAccessibleDescription(/whole number/)
  await expect(field(page, 'Kafka topic')).toHaveAccessibleDescription(/required/)

  await fill(page, { Name: unique('form'), [INTERVAL]: '500', 'Kafka topic': 'payments.form' })
  await unfold(page, 'Other keys')
  await press(page, 'Add a key')
  await fill(page, { 'Key 1': 'errors.tolerance', 'Value of errors.tolerance': 'some' })
  await unfold(page, 'Other keys')
  await press(page, 'Review')
  await expect(field(page, 'Value of errors.tolerance')).toBeFocused()
  await expect(field(page, 'Value of errors.tolerance')).toHaveAccessibleDescription(/none, all/)

  page.once('dialog', (dialog) => dialog.dismiss())
  await Promise.all([page.waitForEvent('dialog'), page.getByRole('link', { name: 'Cancel' }).click()])
  await expect(field(page, 'Message')).toHaveValue('kept')
})

test('the server checks a nameless form as it is typed, and leaves untouched fields alone', async ({
  page,
  patchbay,
  topics,
}) => {
  const topic = `payments.${unique('suggested')}`
  await topics.create(topic)
  // A stand-in for the rate limit.
  await page.route('**/validate', (route) => route.fulfill({ status: 429, json: {} }), { times: 1 })
  await page.goto(`${patchbay.url}/clusters/dev/new/timer-source`)
  await formReady(page)
  await fill(page, { [INTERVAL]: 'soon' })
  await expect(field(page, INTERVAL)).toHaveAccessibleDescription(/whole number/)
  await fill(page, { [INTERVAL]: '500', 'Kafka topic': 'payments.first' })
  await unfold(page, 'Other keys')
  await press(page, 'Add a key')
  await fill(page, { 'Key 1': 'task.max', 'Value of task.max': '2' })
  await press(page, 'Add a key')
  await fill(page, { 'Key 2': 'errors.tolerance', 'Value of errors.tolerance': 'some' })
  await expect(field(page, 'Value of task.max')).toHaveAccessibleDescription(/Did you mean "tasks.max"/)
  await expect(field(page, 'Value of errors.tolerance')).toHaveAccessibleDescription(/none, all/)
  await expect(page.locator('[aria-invalid=true]')).toHaveCount(1)

  await press(page, 'Remove errors.tolerance')
  await fill(page, { 'Kafka topic': `payments.first, ${topic.slice(0, -2)}` })
  await expect(page.locator(`datalist option[value="payments.first, ${topic}"]`)).toBeAttached()
  await expect(page.getByText('Kafka Connect accepts this config')).toBeVisible()
  await fill(page, { Name: 'a/b' })
  await expect(page.getByText('1 left to fill in or fix')).toBeVisible()
})

test('half an address is not sent to be checked', async ({ page, patchbay }) => {
  const sent: string[] = []
  page.on('request', (request) => request.url().endsWith('/validate') && sent.push(request.postData()!))
  await page.clock.install()
  await page.goto(`${patchbay.url}/clusters/dev/new/http-sink`)
  await formReady(page)
  await fill(page, { URL: 'http://127.0.0.1:1/half' })
  await page.clock.runFor(5000)
  await fill(page, { URL: 'http://127.0.0.1:1/whole' })
  await field(page, 'URL').blur()
  await expect.poll(() => sent.join()).toContain('/whole')
  expect(sent.join()).not.toContain('/half')
})
