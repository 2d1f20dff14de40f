import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, jsonEditor, openForEdit, press, reviewAndSave } from '@/e2e/support/form'

/** Keys that no definition lists, and values that a form is tempted to tidy. */
const ODD_KEYS = {
  'producer.override.sasl.jaas.config': 'a.LoginModule required password="a literal";',
  'key.converter': 'org.apache.kafka.connect.json.JsonConverter',
  'key.converter.schemas.enable': 'False',
  transforms: ' my.cast , route',
  'transforms.my.cast.type': 'org.apache.kafka.connect.transforms.Cast$Value',
  'transforms.my.cast.spec': ' string ',
  'transforms.my.cast.undefined': '',
  'transforms.route.type': 'org.apache.kafka.connect.transforms.RegexRouter',
  'transforms.route.regex': '(payments\\..*)',
  'transforms.route.replacement': '$1',
  'transforms.unlisted.type': 'org.apache.kafka.connect.transforms.Filter',
  predicates: '',
  'errors.tolerance': 'none',
  'errors.retry.timeout': ' 007',
  'tasks.max': '01',
  'note[0].lines': ' one\r\ntwo ',
  'note with spaces ': 'naïve ☃',
  constructor: 'no',
  'note.empty': '',
  'note.big': '9223372036854775807',
  'note.one': '1.0',
  'note.password': 'a literal secret',
}

const KINDS = {
  'a curated card': timerConfig('payments.form'),
  'a generated card': timerConfig('payments.form', { 'camel.source.url': 'timer:tick' }),
  'no card': timerConfig('payments.form'),
}

for (const [kind, base] of Object.entries(KINDS)) {
  test(`a config of ${kind} is unchanged by an untouched save, and an edit changes only its key`, async ({
    page,
    patchbay,
    connect,
    stack,
  }) => {
    const file = join(stack.secretsDir, `${unique('reference')}.properties`)
    await writeFile(file, 'token=referred\n')
    const config = { ...base, ...ODD_KEYS, 'note.token': `\${file:${file}:token}` }
    await patchbay.startSession(page, 'admin')
    const { name, revision, stored } = await openForEdit(page, patchbay, config)
    await expect(field(page, 'Value of note.password')).toHaveValue('[hidden]')
    await expect(field(page, 'Spec')).toHaveValue(' string ')
    await press(page, 'JSON')
    if (kind === 'no card') {
      // Every installed plugin has a card, so the form goes without one only while its class is not known.
      await jsonEditor(page).fill(JSON.stringify({ ...(await stored()).config, 'connector.class': 'Unknown' }))
      await press(page, 'Form')
      await expect(page.getByText('No card matches this config')).toBeVisible()
      await fill(page, { 'Value of connector.class': base['connector.class'] })
    } else {
      await jsonEditor(page).press('Control+End')
      await jsonEditor(page).press('Space')
      await press(page, 'Form')
    }
    await reviewAndSave(page, name)
    expect((await stored()).revision).toBe(revision)

    const { status } = await patchbay.api('admin').put(name, await stored())
    expect([status, (await stored()).revision]).toEqual([200, revision])

    await page.getByRole('link', { name: 'Edit', exact: true }).click()
    await formReady(page)
    await press(page, 'Review')
    await expect(page.getByText('The config has not changed.')).toBeVisible()
    await press(page, 'Back to the form')
    await page.locator('input[value="payments.form"]').fill('payments.other')
    await reviewAndSave(page, name)
    await expect.poll(() => connect.config(name)).toEqual({ ...config, name, topics: 'payments.other' })
  })
}
