import { RE2JS } from 're2js'
import { z } from 'zod'
import { EFFECTS } from '@/lib/connector/violation'
import { RULES } from '@/lib/policy/finding'

const text = z.string().min(1)
const some = z.array(text).min(1, 'needs at least one item')
const value = z.preprocess(
  (input: string | boolean) => (typeof input === 'boolean' ? String(input) : input),
  z.string({ error: 'must be text: put it in quotes' }),
)

function compiles(pattern: string): boolean {
  try {
    return Boolean(RE2JS.compile(pattern))
  } catch {
    return false
  }
}

const scope = z
  .strictObject({
    clusters: some,
    teams: some,
    classes: some,
    effects: z.partialRecord(z.enum(RULES), z.enum([...EFFECTS, 'allow'])),
    warnOnly: z.boolean(),
    allowKeys: some,
    maxTasks: z.int().positive(),
    requiredKeys: some,
    allowedValues: z.record(text, z.array(value).min(1, 'needs at least one value')),
    patterns: z.record(text, text.refine(compiles, 'is not a regular expression that RE2 can read')),
    namePrefixes: some,
    quota: z.strictObject({ connectors: z.int().nonnegative(), tasks: z.int().nonnegative() }).partial(),
  })
  .partial()

export const policySchema = z
  .strictObject({
    internalTopics: z.array(text).default([]).describe('More topics to keep from engineers. A name may end in "*".'),
    rules: z.array(scope).default([]).describe('What to loosen or add, by cluster, team and class.'),
  })
  .prefault({})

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
