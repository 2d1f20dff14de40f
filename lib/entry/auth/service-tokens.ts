import { hash, randomBytes } from 'node:crypto'
import { z } from 'zod'
import type { Settings } from '@/lib/adapters/settings/schema'
import { Problem } from '@/lib/base/problem'

type ServiceToken = Settings['auth']['serviceTokens'][number]

const HOUR_MS = 60 * 60 * 1000

function expiryOf(text: string, now: number): string | undefined {
  if (text === 'never') return undefined
  const [, count, unit] = /^(\d{1,5})([hd])$/.exec(text) ?? []
  const dated = z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(text).success
  if (!count && !dated)
    throw new Problem(
      'invalid',
      `--expires takes hours or days (12h, 90d), a date (2030-01-31) or never, not "${text}".`,
    )
  const at = dated ? Date.parse(text) : now + Number(count) * (unit === 'd' ? 24 : 1) * HOUR_MS
  if (at <= now) throw new Problem('invalid', `--expires ${text} is not in the future.`)
  return new Date(at).toISOString().replace(/\.\d+Z$/, 'Z')
}

/** The entry holds only a hash, so the settings need not be kept secret for its sake. */
export function makeServiceToken(
  name: string,
  groups: string[],
  expires: string,
): { token: string; entry: ServiceToken } {
  if (!/^[A-Za-z0-9][\w.@-]{0,99}$/.test(name))
    throw new Problem(
      'invalid',
      'A token\'s name is up to 100 letters, digits, ".", "_", "@" and "-", such as payments-ci.',
    )
  if (groups.some((group) => !group.trim())) throw new Problem('invalid', '--group needs the name of a group.')
  const token = `pbs_${randomBytes(32).toString('base64url')}`
  const sha256 = hash('sha256', token)
  return { token, entry: { name, sha256, groups: [...new Set(groups)], expires: expiryOf(expires, Date.now()) } }
}
