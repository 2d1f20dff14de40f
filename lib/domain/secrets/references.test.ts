import { expect, test } from 'vitest'
import { referencesIn, splitReferences } from './references'

test.each([
  ['${file:/a:b}', ['file:/a:b']],
  ['x${env:A}y${vault-1.eu:p:k}', ['env:A', 'vault-1.eu:p:k']],
  ['${my vault/eu:k}', ['my vault/eu:k']],
  ["${file:/a?b:c'd}", ["file:/a?b:c'd"]],
  ['${file:/a\n:b}', ['file:/a\n:b']],
  ['${topic}:${env:A}', ['env:A']],
  ['${file:/a/${env:A}:b}', ['file:/a/${env:A']],
  ['${a?${env:A}}', ['env:A']],
  ["${a?string['HH:mm']}${env:A}", ['env:A']],
  ["${offset.timestamp?string['HH:mm']}", []],
  ['${.now?string("HH:mm")}', []],
  ["${offset.key!'00:00'}", []],
  ['${topic}', []],
  ['${file:/a:b', []],
])('%j has the references %j', (value, expected) => expect(referencesIn(value)).toEqual(expected))

test("a template's expression stays in the literal text", () => {
  expect(splitReferences("a${b?c['d:e']}f${env:G}h${i}").literal).toBe("a${b?c['d:e']}fh${i}")
})

test("nothing is missed that Kafka's pattern takes for a provider of a plain name", () => {
  const kafka = /\$\{([^}]*?):(([^}]*?):)?([^}]*?)\}/g
  const parts = ['${', '}', ':', 'env', '?', '\n']
  let values = ['']
  for (let length = 0; length < 7; length++) values = values.flatMap((value) => parts.map((part) => value + part))
  const missed = values.filter((value) =>
    [...value.matchAll(kafka)].some(
      ([all, provider]) => /^\w+$/.test(provider) && !referencesIn(value).includes(all.slice(2, -1)),
    ),
  )
  expect(missed).toEqual([])
})

test.each(['${', '${?', '${a', '${?:'])('a long run of %j is read', (part) => {
  expect(referencesIn(`${part.repeat(80_000)}?}`)).toEqual([])
})
