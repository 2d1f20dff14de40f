import { strToU8, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { describeNote } from './notes'
import { readConnectors } from './read'

const C = { 'connector.class': 'X' }
const BODY = '{"name": "a", "config": {"connector.class": "X"}}'
const FLAT = '{"connector.class": "X"}'

const first = (input: string | Uint8Array) => readConnectors(input).connectors[0]!
const errors = (text: string) => first(text).errors.map(describeNote).join('\n')
const warnings = (text: string) => first(text).warnings.map(describeNote).join('\n')
const json = (value: string) => `{"connector.class": "X",\n"k": ${value}}`
const strimzi = (spec = '') =>
  `apiVersion: kafka.strimzi.io/v1\nkind: KafkaConnector\nmetadata: {name: a}\nspec:\n  class: X\n${spec}`
const yaml = (value: string) => strimzi(`  config:\n    k: ${value}\n`)
const properties = (lines: string) => `connector.class=X\n${lines}`

describe('formats', () => {
  const samples = {
    "Connect's request": BODY,
    'flat JSON': '{"name": "a", "connector.class": "X"}',
    'JSON with comments': '// one\n# two\n/* three */ {"name": "a",\u00a0"connector.class": "X",}',
    'JSON without its braces': '"name": "a",\n"connector.class": "X",',
    'a Markdown code block': `\`\`\`yaml\n${strimzi()}\`\`\`\n`,
    'the output of curl -i': `HTTP/1.1 200 OK\r\nServer: x\r\n\r\n${BODY}`,
    'an array': `[${BODY}]`,
    'expand=info': `{"a": {"info": ${BODY}, "status": {"connector": {"state": "RUNNING"}}}}`,
    "Patchbay's list": `{"items": [${BODY}], "total": 1}`,
    'curl POST': `$ curl -s -X POST \\ \n  -H 'Content-Type: application/json' $URL/connectors --data '${BODY}' | jq .`,
    'curl PUT': `curl -XPUT localhost:8083/connectors/a/config -d'${FLAT}'`,
    'curl in double quotes': `curl $URL/connectors --json "${BODY.replaceAll('"', '\\"')}"`,
    'curl with a here-document': `#!/bin/sh\ncurl $URL/connectors -d @- <<EOF\n${BODY}\nEOF`,
    'curl fed by echo': `echo '${BODY}' | docker exec -i connect curl $URL/connectors --data-binary=@-`,
    '.properties': '! one\nname a\nconnector.class : X',
    Strimzi: strimzi(),
    'Strimzi among other resources': `apiVersion: v1\nkind: Secret\n---\n${strimzi()}---\n`,
    Jikkou: strimzi().replace('class', 'connectorClass'),
    Confluent: 'apiVersion: v1\nkind: Connector\nmetadata: {name: b}\nspec: {name: a, configs: {connector.class: X}}',
    "kubectl's list": '{"kind": "List", "items": [{"kind": "KafkaConnector", "spec": {"name": "a", "class": "X"}}]}',
    'flat YAML': 'name: "a"\nconnector.class: X',
  }

  test.each(Object.entries(samples))('%s is recognised by its content', (_, text) => {
    const found = readConnectors(text).connectors.map(({ name, config, errors }) => ({ name, config, errors }))
    expect(found).toEqual([{ name: 'a', config: C, errors: [] }])
  })
})

describe('values', () => {
  test.each(['9223372036854775807', '1800000', '1.0', '1.10', '1e3', '-0', '007', 'true'])(
    '%s keeps its text',
    (text) => {
      for (const source of [json(text), yaml(text), properties(`k=${text}`), `curl h/connectors -d '${json(text)}'`])
        expect(first(source).config.k).toBe(text)
    },
  )

  test.each(['no', 'On', '0x1F', '1_000', '12:30', '2024-01-02', '.inf'])('YAML leaves %s as it is', (text) => {
    expect(first(`%YAML 1.1\n---\n${yaml(text)}`).config.k).toBe(text)
  })

  test.each([
    ["k='day'=YYYY-MM-dd", { k: "'day'=YYYY-MM-dd" }],
    ['k:a:b=c', { k: 'a:b=c' }],
    ['k = = a ', { k: '= a ' }],
    ['a\\=b\\ c=d#e', { 'a=b c': 'd#e' }],
    ['k=a,\\\n   #b', { k: 'a,#b' }],
    ['#k=a\\\nk=', { k: '' }],
    ['k=\\u00\\\n e9\\t\\d\\\\u', { k: 'é\td\\u' }],
  ])('.properties reads %j as Java does', (lines, expected) => {
    expect(first(properties(lines)).config).toEqual({ ...C, ...expected })
  })

  test('null is refused, and kept apart from "" and "null"', () => {
    for (const text of [json('null'), yaml('null'), yaml('~'), yaml('')])
      expect(errors(text)).toMatch(/line \d: k: Null/)
    for (const source of [json, yaml]) {
      expect(first(source('""')).config.k).toBe('')
      expect(first(source('"null"')).config.k).toBe('null')
    }
  })

  test.each(['{"db.coll": "orders"}', '{}', '[{"a": 1}]', '[[1]]', '[null]'])(
    '%s is refused with the cure',
    (value) => {
      expect(errors(json(value))).toMatch(/^line 2: k: .*in quotes/)
      expect(errors(yaml(value))).toMatch(/^line 7: k: .*in quotes/)
    },
  )

  test.each(['{{ url }}', '!secret'])('%s in YAML is refused, not read as something else', (value) => {
    expect(errors(yaml(value))).toMatch(/^line 7: k: .*in quotes/)
  })

  test.each([json, yaml])('a list is joined with a warning', (source) => {
    expect(first(source('["a", 1.0]')).config.k).toBe('a,1.0')
    expect(warnings(source('["a", 1.0]'))).toMatch(/k: The list was joined/)
  })

  test.each([json('1, "k": 2'), yaml('1\n    k: 2'), properties('k=1\nk=2')])('the last duplicate wins', (text) => {
    expect(first(text).config.k).toBe('2')
    expect(warnings(text)).toMatch(/k: Also set on line \d/)
  })

  test("a resource's own field wins over its config, with a warning", () => {
    const text = strimzi('  tasksMax: 1\n  config: {tasks.max: 10}')
    expect(first(text).config['tasks.max']).toBe('1')
    expect(warnings(text)).toMatch(/tasks.max: The other value, on line 6, wins/)
  })

  test('a map under flat YAML is refused, not read as .properties', () => {
    expect(errors('connector.class: X\nk:\n  a: b')).toMatch(/^line 2: k: .*in quotes/)
  })

  test.each(['a\\', '"#007', '\\"# 007', '\u2028#'])('the JSON string %j is left as it is', (value) => {
    expect(first(json(`${JSON.stringify(value)}, "b": "#007"`)).config).toEqual({ ...C, k: value, b: '#007' })
  })

  test('quotes that the shell would drop get a warning', () => {
    const { warnings } = readConnectors(`curl h/connectors -d '${json(`"a = 'b'"`)}'`)
    expect(warnings.map(describeNote)).toEqual([expect.stringMatching(/^line 1: The shell drops/)])
  })

  test('aliases and merges are resolved', () => {
    const text = `base: &base {a: &one 1.0, b: x}\n${strimzi('  config: {b: *one, <<: *base}')}`
    expect(first(text)).toMatchObject({ config: { a: '1.0', b: '1.0' }, warnings: [] })
  })

  test('a declared state is carried beside the config', () => {
    const states = ['', '  pause: true', '  state: stopped', '  state: RUNNING'].map((s) => first(strimzi(s)).state)
    expect(states).toEqual([undefined, 'paused', 'stopped', 'running'])
    expect(errors(strimzi('  state: off'))).toMatch(/line 6: state/)
  })

  test("the shell's quoting is undone, and its variables are kept with a warning", () => {
    const command = String.raw`curl h/connectors -d '{"connector.class": "it'\''s\"", "a": "'"\${file:x} $HOST"'"}'`
    const reading = readConnectors(command)
    expect(reading.connectors[0]!.config).toEqual({ 'connector.class': 'it\'s"', a: '${file:x} $HOST' })
    expect(reading.warnings[0]!.message).toMatch(/Shell variables/)
  })

  test.each([json('"é€"'), yaml('é€'), properties('k=é\\\n €')])('the encoding changes nothing', (text) => {
    const utf16 = (source: string) => Buffer.from(source, 'utf16le')
    const saved = [
      `\uFEFF${text}`,
      `\n\n${text}\n\n`.replaceAll('\n', '\r\n'),
      utf16(`\uFEFF${text}`),
      utf16(`\uFEFF${text}`).swap16(),
    ]
    for (const input of saved) expect(first(input).config).toEqual({ ...C, k: 'é€' })
  })
})

describe('refusals', () => {
  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n')
  const conflict = (ours: string, theirs: string) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> main\n`
  const chain = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}]`).join('\n')

  test.each<[string, string | Uint8Array, RegExp]>([
    ['an empty file', '# nothing', /no connector/],
    ['other resources only', 'apiVersion: v1\nkind: KafkaTopic', /KafkaTopic is no connector/],
    ['a missing comma', '{"a": 1\n "b": 2}', /line 2, column 2: .*comma/],
    ['broken YAML', yaml('a: b'), /line 7, column 8: .*quotes/],
    ['a broken escape', properties('k=C:\\users'), /line 2: k: .*backslash/],
    ['a merge conflict in JSON', conflict(FLAT, BODY), /line 1: A merge conflict/],
    ['a merge conflict in .properties', properties(conflict('k=1', 'j=2')), /line 2: A merge conflict/],
    ['half of a merge conflict', properties('k=<<<<<<< a\n>>>>>>> main'), /line 3: A merge conflict/],
    ['an open quote', "curl h/connectors \\\n -d '{", /line 2.*quote/],
    ['a body in another file', 'curl h/connectors -d @a.json', /from a file/],
    ['a command for Windows', 'curl h/connectors ^\n -d "{}"', /Paste the JSON alone/],
    ['a binary file', new Uint8Array([1, 2, 0, 4]), /not a text file/],
    [
      'one Latin-1 byte',
      Buffer.concat([Buffer.from(properties('k=pässwörd\n# ')), Buffer.of(0xe9)]),
      /line 3: .*as UTF-8/,
    ],
    ['UTF-16 with no mark', Buffer.from(BODY, 'utf16le'), /Save it as UTF-8/],
    ['UTF-16 that is cut short', Buffer.from(`\uFEFF${BODY}`, 'utf16le').subarray(0, -1), /line 1: .*as UTF-8/],
    ['a large file', ' '.repeat(2 ** 24 + 1), /16 MiB/],
    ['a large archive', zipSync({ a: new Uint8Array(2 ** 24 + 1) }, { level: 1 }), /16 MiB once it is unpacked/],
    ['too many connectors', `[${`${FLAT},`.repeat(10_001)}]`, /10,000 connectors/],
    ['deep JSON', '['.repeat(100_000), /32 levels/],
    ['deep YAML', `---\n${'['.repeat(100_000)}`, /32 levels/],
    ['deep aliases', `---\na0: &a0 x\n${chain}`, /32 levels/],
    ['aliases that multiply', `---\na0: &a0 x\n${laughs}`, /16 MiB once its YAML aliases/],
    ['an alias of itself', '---\na: &a [*a]', /line 2: This alias/],
  ])('%s is refused with its cause', (_, input, cause) => {
    expect(() => readConnectors(input)).toThrow(cause)
  })

  test('a file that is not a connector is told what it is', () => {
    expect(errors('bootstrap.servers=localhost:9092')).toMatch(/worker's settings/)
    expect(errors('clusters=a\na.bootstrap.servers=localhost:9092')).toMatch(/MirrorMaker/)
    expect(errors('["a", "b"]')).toMatch(/expand=info/)
  })

  test("a config's own limits are named", () => {
    expect(errors(properties(Array.from({ length: 2000 }, (_, n) => `k${n}=`).join('\n')))).toMatch(/2,000 keys/)
    expect(errors(properties(`k=${'x'.repeat(2 ** 18)}`))).toMatch(/256 KiB/)
  })

  test('one bad connector leaves the others readable', () => {
    const counts = (input: string | Uint8Array) => readConnectors(input).connectors.map((each) => each.errors.length)
    expect(counts(`${BODY}\n${json('null')}\n${BODY}`)).toEqual([0, 1, 0])
    expect(counts(zipSync({ a: strToU8('{'), b: strToU8(BODY) }))).toEqual([1, 0])
  })
})

describe('surprises', () => {
  test("a connector's own name wins over what it is listed under, with a warning", () => {
    for (const text of [`{"connector": ${BODY}}`, `curl -X PUT $URL/connectors/b/config -d '${BODY}'`]) {
      expect(first(text).name).toBe('a')
      expect(warnings(text)).toMatch(/name: It wins over the other name/)
    }
    expect(warnings(`{"a": {"info": ${BODY}}}`)).toBe('')
  })

  test.each(['$NAME', '${NAME}', 'orders-$ENV'])('the shell variable in %s is not taken for a name', (name) => {
    expect(first(`curl -X PUT $URL/connectors/${name}/config -d '${FLAT}'`).name).toBeNull()
  })

  test('a comment after a .properties value stays in it, with a warning', () => {
    const reading = readConnectors('connector.class: X\ntopics: orders # the new one\nurl: http://a/#b')
    expect(reading.connectors[0]!.config.topics).toBe('orders # the new one')
    expect(reading.warnings).toMatchObject([{ line: 2, key: 'topics' }])
  })
})
