import { z } from 'zod'

/** What `patchbay login` and the server say to each other. */

export const LOGIN_PAGE = '/cli-login'
export const CODE_MINUTES = 5

const challenge = z
  .string()
  .regex(/^[\w-]{43}$/, 'must be a SHA-256 hash in base64url')
  .describe("The SHA-256 hash of the client's verifier, in base64url.")

/** The page's query. It names a port and never a host, so a code can go nowhere but to loopback. */
export const loginQuerySchema = z.object({
  challenge,
  port: z.coerce.number().int().min(1024).max(65_535).optional(),
})

export const codeRequestSchema = z.strictObject({ challenge })

export const exchangeRequestSchema = z.strictObject({
  code: z.string().min(1).describe('What the browser was given.'),
  verifier: z.string().min(43).max(128).describe('The random text whose hash was the challenge.'),
})

export const loginSchema = z.object({
  token: z.string().regex(/^[!-~]+$/),
  name: z.string(),
  expires: z.iso.datetime(),
})
