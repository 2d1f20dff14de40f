import { createElement, type ComponentProps } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { PayloadView } from './payload-view'

type Props = Omit<ComponentProps<typeof PayloadView>, 'part'>

const shown = (props: Props): string =>
  renderToStaticMarkup(createElement(PayloadView, { part: 'value', ...props })).replace(/<[^>]*>/g, '')

test('a tombstone, an empty value and a cut one each say what they are', () => {
  expect(shown({ text: null, format: null })).toContain('Tombstone')
  expect(shown({ text: '', format: 'text' })).toContain('Empty')
  expect(shown({ text: 'abc', format: 'text', size: 10_000_000, cut: true })).toMatch(/10,000,000 bytes.*abcCut short/)
  expect(shown({ text: null, format: null, cut: true })).not.toContain('Tombstone')
})

test('markup is escaped, and characters that a browser would hide or obey are spelt out', () => {
  expect(shown({ text: '<b>\u001b[2J\u202eabc\u200b\u{e0041}\r\n\té', format: 'text' })).toContain(
    '&lt;b&gt;\\u001b[2J\\u202eabc\\u200b\\u{e0041}\\r\n\té',
  )
  expect(shown({ text: '["\u202e"]', format: 'json' })).toContain('\\u202e')
})

test('bytes are a hex view', () => {
  expect(shown({ text: `${'00'.repeat(16)}ff4869`, format: 'bytes' })).toMatch(/\n000010 {2}ff 48 69 +\.Hi/)
})

test("Connect's schema is folded away from its payload", () => {
  const text = '{"schema":{"type":"int64","name":"folded"},"payload":9007199254740993}'
  expect(shown({ text, format: 'json-with-schema' })).toContain('9007199254740993')
  expect(shown({ text, format: 'json-with-schema' })).not.toContain('folded')
})
