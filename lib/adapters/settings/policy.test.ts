import { describe, expect, test } from 'vitest'
import { policySchema } from './policy'

describe.each([
  ['classes', (name) => ({ rules: [{ classes: [name] }] })],
  ['allowKeys', (name) => ({ rules: [{ allowKeys: [name] }] })],
  ['internalTopics', (name) => ({ internalTopics: [name] })],
])('%s', (list, policyWith) => {
  test.each(['a.b', 'a.*', '*'])('takes %s', (name) => {
    expect(policySchema.safeParse(policyWith(name)).success).toBe(true)
  })

  test.each(['*.b', 'a.*.b', '*a*'])('refuses %s', (name) => {
    expect(policySchema.safeParse(policyWith(name)).error?.issues).toMatchObject([
      { path: expect.arrayContaining([list]), message: 'may have "*" only at its end' },
    ])
  })
})
