import { z } from 'zod'
import { EFFECTS } from '@/lib/domain/connector/violation'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { RULES } from '@/lib/domain/policy/rule'
import { configValue, text } from './values'

const some = z.array(text).min(1, 'needs at least one item')
const nameOrPrefix = text.regex(/^[^*]*\*?$/, 'may have "*" only at its end')
const namesOrPrefixes = z.array(nameOrPrefix).min(1, 'needs at least one item')

export const pattern = text.refine(readRegex, 'is not a regular expression that Java and RE2 read alike')

const scope = z
  .strictObject({
    clusters: some.describe('The clusters where the entry applies. Without it, all.'),
    teams: some.describe('The teams that it applies to. Without it, all.'),
    classes: namesOrPrefixes.describe(
      'The classes that it applies to, each a full or simple name, or a start and `*`. Without it, all.',
    ),
    effects: z
      .partialRecord(z.enum(RULES), z.enum([...EFFECTS, 'allow']))
      .describe("What breaking a [rule](policy.md#the-rules) leads to, by the rule's name."),
    warnOnly: z.boolean().describe('True: nothing is refused or reviewed, and the form and validation show warnings.'),
    allowKeys: namesOrPrefixes.describe(
      'Privileged keys that engineers may set. A key may end in `*`. References, expressions and topics are still judged.',
    ),
    maxTasks: z.int().positive().describe('The limit on `tasks.max`, which is otherwise 32.'),
    requiredKeys: some.describe('Rule `required-keys`: keys that need a value.'),
    allowedValues: z
      .record(text, z.array(configValue).min(1, 'needs at least one value'))
      .describe('Rule `allowed-values`: by key, the values that it may have if it is given.'),
    patterns: z
      .record(text, pattern)
      .describe(
        'Rule `patterns`: by key, a [pattern](policy.md#patterns) that its whole value must match if it is given.',
      ),
    namePrefixes: some.describe("Rule `name-prefixes`: how a connector's name must start."),
    quota: z
      .strictObject({
        connectors: z.int().nonnegative().describe('The most connectors.'),
        tasks: z.int().nonnegative().describe('The largest sum of `tasks.max`.'),
      })
      .partial()
      .describe("Rule `quotas`: what each team may have on a cluster, counting the entry's classes."),
  })
  .partial()

export const policySchema = z
  .strictObject({
    internalTopics: z
      .array(nameOrPrefix)
      .default([])
      .describe('More topics to keep from engineers. A name may end in `*`.'),
    rules: z.array(scope).default([]).describe('What to loosen or add, by cluster, team and class.'),
  })
  .prefault({})
  .describe('Changes to [policy](policy.md#settings).')

/** A misspelt cluster or team would silently switch its rules off. */
export function checkPolicyNames(
  { rules }: z.output<typeof policySchema>,
  known: Record<'clusters' | 'teams', object>,
  context: z.RefinementCtx,
): void {
  rules.forEach((rule, index) => {
    for (const list of ['clusters', 'teams'] as const) {
      for (const name of (rule[list] ?? []).filter((each) => !Object.hasOwn(known[list], each))) {
        const message = `names "${name}", which is not among the ${list}`
        context.addIssue({ code: 'custom', path: ['policy', 'rules', index, list], message })
      }
    }
  })
}
