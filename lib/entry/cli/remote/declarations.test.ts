import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readDeclarations } from './declarations'

const connector = (name: string) => `name=${name}\nconnector.class=C\n`

function folderOf(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'declarations-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), content)
  }
  return folder
}

test('a folder is read in order and to any depth, each file once, and says what it skips', async () => {
  const folder = folderOf({
    'b/deep/c.properties': connector('c'),
    'a.properties': connector('a'),
    '.git/x.json': '{',
    'README.md': 'Words',
    'named.conf': connector('named'),
    'old.bak': connector('a'),
  })
  symlinkSync(folder, join(folder, 'b/circle'))
  const { connectors, warnings, errors } = await readDeclarations([
    folder,
    ...['b', 'a.properties', 'named.conf'].map((path) => join(folder, path)),
  ])
  expect([connectors.map(({ name }) => name), errors]).toEqual([['a', 'c', 'named'], []])
  expect(connectors[0]!.state).toBeUndefined()
  expect(warnings.map(({ file }) => file)).toContain(join(folder, 'old.bak'))
})

test('every bad file is named, with its cause', async () => {
  const folder = folderOf({
    'a.properties': connector('a'),
    'b.properties': connector('a'),
    'c.properties': 'connector.class=C',
    'd.json': '{\n"name": }',
  })
  const [empty, missing] = [folderOf({ 'README.md': '' }), join(folder, 'missing')]
  const { errors } = await readDeclarations([folder, empty, missing])
  expect(Object.fromEntries(errors.map(({ file, message }) => [file, message]))).toEqual({
    [join(folder, 'b.properties')]: `line 1: "a" is also declared in ${join(folder, 'a.properties')}, line 1.`,
    [join(folder, 'c.properties')]: expect.stringContaining('has no name'),
    [join(folder, 'd.json')]: expect.stringContaining('line 2'),
    [empty]: 'There is no config file in this folder.',
    [missing]: 'Cannot read it: no such file or directory.',
  })
})

test('a config that is probably not the one meant is an error, and is not quoted', async () => {
  const curl = (method: string, body: string) =>
    `curl -X ${method} http://127.0.0.1/connectors/${method}/config -d ${body}`
  const folder = folderOf({
    'a.json': '{"name": "a", "connector.class": "C", "db.password": "${DB_PASSWORD}", "route": "${topic}"}',
    'b.sh': curl('PUT', '"{\\"connector.class\\": \\"C\\", \\"host\\": \\"$HOST\\"}"'),
    'c.sh': curl('PATCH', `'{"connector.class": "C"}'`),
  })
  expect((await readDeclarations([folder])).errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^line 1: db.password: This secret holds a variable that was not filled in\.[^$]*$/),
    expect.stringContaining('Shell variables'),
    expect.stringContaining('A PATCH holds only some of the keys'),
  ])
})

test("a folder's other Kubernetes resources are skipped, unless they are all that there is", async () => {
  const other = { 'kustomization.yaml': 'kind: Kustomization\nresources: [a.yaml]\n' }
  const folder = folderOf({ ...other, 'a.properties': connector('a') })
  expect(await readDeclarations([folder])).toMatchObject({
    connectors: [{ name: 'a' }],
    warnings: [{ message: expect.stringContaining('A Kustomization is no connector') }],
    errors: [],
  })
  for (const paths of [[folderOf(other)], [folder, join(folder, 'kustomization.yaml')]])
    expect((await readDeclarations(paths)).errors).toHaveLength(1)
})
