import { z } from 'zod'

export const text = z.string().min(1)

/** A config's value. YAML reads `007` as 7 and `1.0` as 1, so a number has to be quoted. */
export const configValue = z.preprocess(
  (input: string | boolean) => (typeof input === 'boolean' ? String(input) : input),
  z.string({ error: 'must be text: put it in quotes' }),
)
