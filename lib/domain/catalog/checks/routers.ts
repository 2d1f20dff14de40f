import type { FieldError } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import { namesMissingGroup, readRegex } from '@/lib/domain/patterns/java-regex'
import { pluginsNamedIn, simpleName } from '@/lib/domain/plugins/plugin'
import { referencesIn } from '@/lib/domain/secrets/references'

/** Connect accepts a replacement that names a group which the pattern lacks, and the first record then fails the task. */
export function checkRouters(config: Config): FieldError[] {
  return pluginsNamedIn(config).flatMap(({ prefix, className }) => {
    if (simpleName(className) !== 'RegexRouter') return []
    const [pattern = '', replacement = ''] = [config[`${prefix}regex`], config[`${prefix}replacement`]]
    const regex = referencesIn(pattern + replacement).length === 0 && readRegex(pattern.trim())
    if (!regex || !namesMissingGroup(regex, replacement)) return []
    const message = `This names a group that the pattern does not have. It has ${regex.groups.length}.`
    return [{ key: `${prefix}replacement`, message }]
  })
}
