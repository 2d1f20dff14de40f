import { expect, test } from 'vitest'
import { describeNote, FormatError } from './notes'
import { readConnectors } from './read'

const body = (name: string) => `{"name": "${name}", "config": {"connector.class": "X"}}`
const curl = (name: string) => `curl -s http://127.0.0.1:8083/connectors -d '${body(name)}'`
const PROPERTIES = 'name=a\nconnector.class=X\n'
const RESOURCE = 'apiVersion: kafka.strimzi.io/v1\nkind: KafkaConnector\nmetadata: {name: a}\nspec:\n  class: X\n'
const ITEM = '  - name: a\n    config: {connector.class: X}\n'

function read(text: string) {
  try {
    const { connectors, warnings } = readConnectors(text)
    const notes = [...warnings, ...connectors.flatMap((each) => each.warnings)]
    return {
      names: connectors.map(({ name }) => name),
      refusal: connectors.flatMap(({ errors }) => errors.map(describeNote)).join('\n'),
      warnings: notes.map(describeNote).join('\n'),
      doubts: notes.filter(({ doubtful }) => doubtful).map(({ line }) => line),
    }
  } catch (error) {
    if (!(error instanceof FormatError)) throw error
    return { refusal: error.message }
  }
}

test.each([
  [
    'Terraform',
    'resource "x_connector" "a" {\n  config = {\n    "connector.class" = "X"\n  }\n}',
    /line 1: This is Terraform/,
  ],
  ['ksqlDB', "-- a\ncreate sink connector a with (\n  'connector.class' = 'X'\n);", /line 2: This is a ksqlDB/],
  ['a .http file', `POST {{host}}/connectors\nAccept: */*\n\n${body('a')}`, /line 1: This is an HTTP request/],
  ['PowerShell', `Invoke-RestMethod -Uri $url -Body '${body('a')}'`, /PowerShell/],
  [
    'a ConfigMap',
    'apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    connector.class=X',
    /ConfigMap .* Paste the config/,
  ],
  ['a block of YAML', 'files:\n  a.properties: |\n    connector.class=X', /line 1: This line is not key=value/],
  ['a here-document', `set -e\ncat > a <<EOF\n${PROPERTIES}EOF\n`, /line 4: .*Paste that config alone/],
  ['kubectl with a here-document', `kubectl apply -f - <<'END'\n${RESOURCE}END`, /line 3: .*Paste that config alone/],
  ['a body in a variable', `B=$(cat <<EOF\n${body('a')}\nEOF\n)\ncurl h/connectors -d "$B"`, /line 5: .*JSON alone/],
  ['a config at an unknown place', 'app:\n  sink:\n    config: {connector.class: X}', /below line 1 .*"connectors"/],
  ['variables of a container', 'CONNECTOR_NAME=a\nCONNECTOR_CONNECTOR_CLASS=X', /below line 2 /],
  ['an empty class', 'connector.class=', /connector.class is empty/],
  ['two .properties', `${PROPERTIES}\nname=b\nconnector.class=Y`, /^line 4: name: A second connector[^\n]*$/],
  ['two .properties of one class', 'connector.class=X\na.b=1\nconnector.class=X\nc.d=2', /line 3: .*second connector/],
  ['two resources with no ---', RESOURCE + RESOURCE, /line 9: spec: A second connector/],
  ['an unclear pause', `${RESOURCE}  pause: maybe`, /line 6: pause/],
])('%s is refused by name, with what to do', (_, text, cause) => {
  expect(read(text).refusal).toMatch(cause)
  expect(read(text).refusal).not.toMatch(/is missing/)
})

test.each([
  'EOF',
  'set -e',
  'export A=b',
  'connect-standalone.sh a.properties',
  'Note: ask Kim',
  'https://example.com/docs',
  '// a comment',
  '[section]',
  'public.orders,public.customers',
  curl('b'),
])('the line %j does not become a key', (line) => {
  expect(read(`${PROPERTIES}${line}`).refusal).toMatch(/^line 3: This line is not key=value/)
})

test('--- parts two flat YAML configs, as the refusal of a second connector says', () => {
  const text = 'name: a\nconnector.class: X\n---\nname: b\nconnector.class: X'
  expect(read(text)).toMatchObject({ names: ['a', 'b'], refusal: '' })
})

test('text in a value gives no format away', () => {
  const query = 'CREATE SOURCE CONNECTOR a\n      POST /connectors\n      cat <<EOF\n      EOF'
  expect(read(`${RESOURCE}  config:\n    query: |\n      ${query}`)).toMatchObject({ refusal: '', warnings: '' })
})

test.each([
  `R=$(${curl('a')})`,
  `export R="$(${curl('a')})"`,
  `R=\`${curl('a')}\``,
  `echo "$(${curl('a')} | jq .)"`,
  `if [ -n "$A" ]; then R=$(${curl('a')}); fi`,
  `case $A in x) ${curl('a')} ;; esac`,
])('the curl command within %j is read', (line) => {
  expect(read(`${line}\n${curl('b')}`)).toEqual({ names: ['a', 'b'], refusal: '', warnings: '', doubts: [] })
})

test.each([body('b'), `wget --post-data '${body('b')}' h/connectors`, `B='${body('b')}'`])(
  'the config in %j, which no curl command sends, is named',
  (line) => {
    expect(read(`# connector.class\n${curl('a')}\n${line}`)).toMatchObject({ names: ['a'], doubts: [3] })
  },
)

test("a script's other commands are named in one warning", () => {
  expect(read(`set -e\n${curl('a')} | jq .\nsleep 1\necho done`)).toMatchObject({
    warnings: 'line 1: This is no curl command, and was skipped. So were those on lines 3, 4.',
    doubts: [],
  })
})

test('the fields beside a config are read, or named', () => {
  const text = `connectors:\n${ITEM}    tasksMax: 4\n    pause: true\n    enabled: false\n    topics: t\nreplicas: 2`
  expect(readConnectors(text).connectors).toMatchObject([{ config: { 'tasks.max': '4' }, state: 'paused' }])
  expect(read(text).warnings).toMatch(/^line 8: Left out.*: replicas\.\nline 6: Left out.*: enabled, topics\.$/)
  expect(read(`${RESOURCE}  autoRestart: {enabled: true}\nconfig: {a: b}`).warnings).toMatch(
    /config\.\n.*autoRestart\./,
  )
  expect(read('{"name": "a", "config": {"connector.class": "X"}, "tasks": [], "type": "sink"}').warnings).toBe('')
})

test('every collection of connectors is read, and a config outside them is named', () => {
  const text = `kafka_connect_connectors:\n${ITEM}sinkConnectors:\n  b: {connector.class: X}\nold: {connector.class: X}`
  expect(read(text)).toMatchObject({ names: ['a', 'b'], doubts: [6] })
})

const withValue = (key: string, value: string) => read(JSON.stringify({ 'connector.class': 'X', [key]: value }))

test.each([
  '{{ vault_db_password }}',
  '{{vault_db_password}}',
  '{{ .Values.db.password | quote }}',
  '${{ secrets.DB }}',
  '${DB_PASSWORD}',
  '${db_password}',
  '${DB_PASSWORD:-none}',
  '$DB_PASSWORD',
  '$(cat password.txt)',
  '%DB_PASSWORD%',
  '<%= @password %>',
])('%s in a secret must not be saved', (variable) => {
  for (const [key, value] of [
    ['database.password', variable],
    ['connection.url', `jdbc:postgresql://127.0.0.1/db?user=a&password=${variable}`],
    ['connection.uri', `mongodb://a:${variable}@127.0.0.1`],
    ['sasl.jaas.config', `a.PlainLoginModule required username="a" password="${variable}";`],
  ] as const)
    expect(withValue(key, value).doubts, key).toEqual([1])
})

test.each([
  ['database.password', 'Pa$SWORD1{x}'],
  ['database.password', '${file:/secrets/db.properties:password}'],
  ['database.password', '{{env:DB_PASSWORD}}'],
  ['http.api.url', 'https://a:b@127.0.0.1/${topic}'],
  ['file.name.template', '{{topic}}-{{ partition }}'],
  ['route.topic.replacement', '${routedByValue}.events'],
  ['transforms.a.type', 'a.Cast$Value'],
])('%s=%s is no unfilled variable', (key, value) => {
  expect(withValue(key, value).warnings).toBe('')
})

test('a variable outside a secret is kept, with a warning', () => {
  for (const value of ['${DB_HOST}', '{{ db_host }}'])
    expect(withValue('database.hostname', value)).toMatchObject({
      warnings: expect.stringContaining('not filled in'),
      doubts: [],
    })
})
