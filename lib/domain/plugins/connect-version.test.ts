import { expect, test } from 'vitest'
import { versionRefusal } from './connect-version'

test('a version is compared by its numbers, Confluent’s too, and an unknown one passes', () => {
  const versions = ['2.8.2', '3.5.2', '3.6.0', '3.10.0', '4.0.0', '7.5.3-ccs', '7.6.0-ce', 'unknown', null]
  expect(versions.filter((each) => versionRefusal(each, 'change-offsets'))).toEqual(['2.8.2', '3.5.2', '7.5.3-ccs'])
})
