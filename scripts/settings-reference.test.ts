import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { listSettings, PAGE, renderReference } from './settings-reference'

test('every setting has a description', () => {
  const undescribed = listSettings().filter(({ meaning }) => !meaning)
  expect(undescribed.map(({ key }) => key)).toEqual([])
})

test('the page is what the schema gives', async () => {
  expect(readFileSync(PAGE, 'utf8'), 'run `npm run docs:settings`').toBe(await renderReference())
})

test('keys are found inside maps, lists, unions and transforms, described or not', () => {
  const login = z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('file'), path: z.string().describe('Where.') }),
    z.object({ kind: z.literal('none') }),
  ])
  const host = z.object({ port: z.int().min(1).max(9).default(3), login: z.preprocess((each) => each, login) })
  const schema = z.object({ sites: z.record(z.string(), z.array(host)).optional() })

  expect(listSettings(schema).map(Object.values)).toEqual([
    ['sites', 'map of list of object', '', ''],
    ['sites.NAME[].port', 'integer from 1 to 9', '`3`', ''],
    ['sites.NAME[].login', 'object', 'required', ''],
    ['sites.NAME[].login.kind', '`file`', 'required', ''],
    ['sites.NAME[].login.path', 'text', 'required', 'With `file`. Where.'],
    ['sites.NAME[].login.kind', '`none`', 'required', ''],
  ])
})
