import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ownPlugins } from './own-plugins'

function folderWith(...files) {
  const dir = mkdtempSync(join(tmpdir(), 'patchbay-plugins-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  for (const file of files) {
    mkdirSync(dirname(join(dir, file)), { recursive: true })
    writeFileSync(join(dir, file), '')
  }
  return dir
}

test('each folder with JARs, and each single JAR, is a plugin', () => {
  const dir = folderWith('acme/lib/acme.jar', 'docs/index.html', 'README.md', 'uber.jar')
  expect(ownPlugins(dir)).toEqual([join(dir, 'acme'), join(dir, 'uber.jar')])
})

test('a folder that is missing, a file, or without JARs is refused with the cause', () => {
  const dir = folderWith('acme.tar.gz')
  expect(() => ownPlugins(join(dir, 'typo'))).toThrow(`${join(dir, 'typo')} does not exist`)
  expect(() => ownPlugins(join(dir, 'acme.tar.gz'))).toThrow('is a file')
  expect(() => ownPlugins(dir)).toThrow('holds no JAR (archives must be unpacked)')
  expect(() => ownPlugins(folderWith())).toThrow('holds no JAR')
})
