import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { checkIsOnDemandRevalidate } from 'next/dist/server/api-utils'
import { DraftModeProvider } from 'next/dist/server/async-storage/draft-mode-provider'
import { expect, onTestFinished, test } from 'vitest'
import { filesHolding, makePortable } from './portable-web'

const [previewModeId, encryptionKey] = ['1'.repeat(32), '2'.repeat(44)]

/** A stand-in for Next's output. The demo's test looks through the real one. */
function standalone(extra = {}) {
  const web = mkdtempSync(join(tmpdir(), 'patchbay-web-'))
  onTestFinished(() => rmSync(web, { recursive: true }))
  mkdirSync(join(web, '.next/server'), { recursive: true })
  const files = {
    'server.js': { root: '/src', other: '/srcset' },
    '.next/required-server-files.json': { appDir: '/src/app' },
    '.next/prerender-manifest.json': { version: 4, preview: { previewModeId } },
    '.next/server/preview-props.json': { previewModeId },
    '.next/server/server-reference-manifest.json': { node: {}, encryptionKey },
    '.next/server/server-reference-manifest.js': { encryptionKey },
    ...extra,
  }
  for (const [file, content] of Object.entries(files)) writeFileSync(join(web, file), JSON.stringify(content))
  return web
}

test("the builder's keys, .env files and path are taken out", () => {
  const web = standalone({ '.env': 'PATCHBAY_KEY=mine' })
  makePortable(web, '/src')
  expect(filesHolding(web, [previewModeId, encryptionKey, '/src/'])).toEqual([])
  expect(existsSync(join(web, '.env'))).toBe(false)
  expect(JSON.parse(readFileSync(join(web, 'server.js'), 'utf8'))).toEqual({ root: '.', other: '/srcset' })
})

test('a key in a place that is not known fails the build', () => {
  const web = standalone({ '.next/server/chunk.js': previewModeId })
  expect(() => makePortable(web, '/src')).toThrow('.next/server/chunk.js')
})

test.each([undefined, '', 'false', 'null', 'undefined', '0', previewModeId])(
  'Next takes %j for neither a draft cookie nor a revalidation header',
  (value) => {
    const web = standalone()
    makePortable(web, '/src')
    const preview = JSON.parse(readFileSync(join(web, '.next/server/preview-props.json'), 'utf8'))
    const sent = value === undefined ? {} : { 'x-prerender-revalidate': value }
    for (const headers of [sent, new Headers(sent)])
      expect(checkIsOnDemandRevalidate(headers, preview).isOnDemandRevalidate).toBe(false)
    const isDraft = (keys) => new DraftModeProvider(keys, new Headers(), { get: () => ({ value }) }).isEnabled
    expect([isDraft(preview), isDraft({ previewModeId })]).toEqual([false, value === previewModeId])
  },
)
