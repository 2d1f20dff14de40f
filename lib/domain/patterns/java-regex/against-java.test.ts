import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { KAFKA } from '@/lib/entry/demo/artifacts'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { javaCommand } from '@/lib/entry/demo/tools'
import { isInvalid, joinList, patternsIn, readRegex, replace, startsOf } from './index'

const SEED = Number(process.env.PATCHBAY_REGEX_SEED ?? 1)
const CASES = Number(process.env.PATCHBAY_REGEX_CASES ?? 4000)

const oneOf = (words) => fc.constantFrom(...words.split(' '))
const joined = (part, maxLength, between = '') =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(between))
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })))

const common = oneOf(
  String.raw`a a b b . . .* .+ \. - 1 A [ab] [^.] [.] [a-b1] [\w-.] [^\W1] \w \d \D \S \- \x61 \Qa.\E`,
)
const odd = oneOf(
  String.raw`^ $ \b \B \A \z \Z \G \1 \Q \E \_ \h \v \R \0141 \u0061 \p{L} \p{Alpha} \pL \cA [[a]] [a[b]] [a&&b] []a] [^]a] [[:alpha:]] [a-] [-a] [--a] [a-b-1] [b-a] (?i) (?s) (?x) (?m) (?U) (?=a) (?!a) (?<=a) (?>a*) (?i:a) (?P<p>a) (?<n_>a) ( ) [ ] { } {1} {,2} {01} * + ? | , \ & # é`,
)
const quantifier = weighted(
  [14, fc.constant('')],
  [5, oneOf('* + ? *? +? ??')],
  [1, oneOf('{2} {1,2} {0,1} {1,} {1,2}? *+')],
)
const { choice } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 2, depthIdentifier: 'group' },
    { weight: 12, arbitrary: weighted([24, common], [1, odd]) },
    {
      weight: 5,
      arbitrary: fc.tuple(oneOf('( ( ( (?: (?<n>'), tie('choice')).map(([open, body]) => `${open}${body})`),
    },
  ),
  sequence: joined(
    fc.tuple(tie('atom'), quantifier).map(([atom, count]) => (/[*+]$/.test(atom) ? atom : atom + count)),
    3,
  ),
  choice: weighted([4, tie('sequence')], [1, joined(weighted([6, tie('sequence')], [1, fc.constant('')]), 3, '|')]),
}))
const pattern = weighted(
  [12, choice],
  [3, fc.tuple(oneOf('(?i) (?s) ^ (.*) (.*?)'), choice, oneOf('$ (.*) .+ (.+)$')).map((parts) => parts.join(''))],
  [2, joined(fc.oneof(common, odd), 5)],
  [1, joined(oneOf(String.raw`a b 1 . - - ^ & [ ] \w \W \. \-`), 5).map((inside) => `[${inside}]+`)],
)
const list = weighted([3, joined(pattern, 3, ',')], [1, pattern.map((each) => each.replaceAll('|', ' , '))])
const generated = fc.record({
  pattern,
  replacement: joined(oneOf('x x . 1 $0 $1 $1 $1 $2 $01 $10 ${n} \\$ \\\\ \\1 $ \\ $9 ${'), 3),
  list,
  exclude: weighted([2, fc.constant('')], [1, list]),
  names: fc.array(joined(oneOf('a a a b b . . - 1 A'), 5), { minLength: 20, maxLength: 20 }),
})

const NAMES = ['payments.a', 'payments-eu.cards', 'payments.eu.cards', 'growth.clicks', 'payments.db.customers_shard1']
const written = [
  ['[[p]]ayments.*', 'growth.clicks', 'payments\\.a(,payments\\.b)|.*'],
  ['(.*)customers_shard(.*)', '$1customers_all_shards', 'payments.eu.*'],
  ['(payments).*?', '$1-eu', 'payments\\.a\\,.*'],
  ['(p)(a)(y)(m)(e)(n)(t)(s)(.)(.*)', '$10$11$011', '(?i)x,PAYMENTS.A'],
  ['(?<team>[^.]+)\\.(.*)', '${team}\\$2', 'payments[.,-]eu.*'],
].map(([pattern, replacement, list]) => ({ pattern, replacement, list, exclude: '', names: NAMES }))

let cases

beforeAll(async () => {
  const given = [...written, ...fc.sample(generated, { seed: SEED, numRuns: CASES, unbiased: true })]
  const classPath = join(await resolveBundle(KAFKA), '*')
  const options = ['-XX:TieredStopAtLevel=1', '-cp', classPath]
  const java = promisify(execFile)(javaCommand(), [...options, join(import.meta.dirname, 'Oracle.java')], {
    maxBuffer: 2 ** 28,
  })
  java.child.stdin.on('error', () => {}).end(given.map((each) => JSON.stringify(each)).join('\n'))
  const answers = (await java).stdout.split('\n').filter((line) => line.startsWith('{'))
  expect(answers).toHaveLength(given.length)
  cases = given.map((each, index) => ({ ...each, ...JSON.parse(answers[index]), regex: readRegex(each.pattern) }))
}, 600_000)

const covers = (starts, name) => starts.some(({ text, open }) => (open ? name.startsWith(text) : name === text))

/** Fails with the first few comparisons that do not hold, or if the cases gave too few of them to mean anything. */
function compare(atLeast, comparisons) {
  const all = cases.flatMap((each) => each.names.flatMap((name, index) => comparisons(each, name, index) ?? []))
  expect(all.filter(({ holds }) => !holds).slice(0, 5)).toEqual([])
  expect(all.length).toBeGreaterThan(atLeast)
}

test('a pattern that is accepted matches the names that it matches in Java', () =>
  compare(30_000, ({ pattern, regex, matches }, name, index) =>
    regex ? { pattern, name, holds: regex.matches(name) === matches?.[index] } : [],
  ))

test('a pattern or a list that is called invalid is one that Java refuses', () =>
  compare(1000, ({ pattern, matches, list, topics }) => [
    ...(isInvalid(pattern) ? [{ pattern, holds: matches === null }] : []),
    ...(isInvalid(joinList(list)) ? [{ list, holds: topics === null }] : []),
  ]))

test('every name that Java matches has one of the starts of its pattern, accepted or not', () =>
  compare(5000, ({ pattern, matches }, name, index) =>
    matches?.[index] ? { pattern, name, holds: covers(startsOf(pattern), name) } : [],
  ))

test("a name that is known in full goes where Kafka's RegexRouter sends it", () => {
  let exact = 0
  compare(30_000, ({ pattern, regex, replacement, routed }, name, index) => {
    if (typeof routed?.[index] !== 'string') return []
    const { results, stays } = replace({ text: name, open: false }, regex, replacement)
    exact += results.filter(({ open }) => !open).length
    const holds = covers(results, routed[index]) || (stays && routed[index] === name)
    return { pattern, replacement, name, kafka: routed[index], results, holds }
  })
  expect(exact).toBeGreaterThan(2000)
})

test('a name of which only a start is known goes to one of the places that are foreseen', () =>
  compare(100_000, ({ pattern, regex, replacement, routed }, name, index) => {
    if (typeof routed?.[index] !== 'string') return []
    return Array.from({ length: name.length + 1 }, (_, length) => {
      const text = name.slice(0, length)
      const { results, stays } = replace({ text, open: true }, regex, replacement)
      const stayed = routed[index] === name && (stays === 'bare' ? text === name : stays)
      return { pattern, replacement, name, text, results, holds: stayed || covers(results, routed[index]) }
    })
  }))

test("lists select the topics and groups that MirrorMaker's filters select", () =>
  compare(10_000, ({ list, exclude, names, topics, groups }, _name, index) => {
    if (index > 0 || !topics) return []
    const [included, excluded] = [readRegex(joinList(list)), readRegex(joinList(exclude))]
    const starts = patternsIn(list).flatMap(startsOf)
    return names.map((name, at) => {
      const selected = included && excluded ? included.matches(name) && !excluded.matches(name) : topics[at]
      const holds = selected === topics[at] && selected === groups[at] && (!selected || covers(starts, name))
      return { list, exclude, name, holds }
    })
  }))
