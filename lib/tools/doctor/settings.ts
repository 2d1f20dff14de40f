import type { Settings } from '@/lib/adapters/settings/schema'
import { isLoopback } from '@/lib/base/loopback'
import { shellWord } from '@/lib/base/text'
import { findingsFor, few, shownUrl, type Finding } from './finding'

const SOON_MS = 14 * 86_400_000

const isPlain = (url: string): boolean => new URL(url).protocol === 'http:' && !isLoopback(new URL(url).hostname)
const on = (check: string): ReturnType<typeof findingsFor> => findingsFor(check, 'Settings')

export function unloadable(message: string): Finding {
  return on('settings').danger(`The settings do not load. ${message.replace(':\n  ', ': ').replaceAll('\n  ', '; ')}`, {
    risk: 'patchbay serve refuses to start, and nothing else could be checked.',
    cure: 'Mend the file, or name another with --config.',
  })
}

function tokens({ auth }: Settings, now: number): Finding[] {
  return auth.serviceTokens.flatMap(({ name, groups, expires }) => {
    const left = expires ? Date.parse(expires) - now : Infinity
    if (left > SOON_MS) return []
    return on('service-tokens').warning(
      `The service token ${name} ${left > 0 ? 'expires' : 'expired'} at ${expires}.`,
      {
        risk: `Scripts that use it ${left > 0 ? 'will be' : 'are'} refused with HTTP 401.`,
        cure: 'Replace its entry in auth.serviceTokens with a new one, or remove it.',
        command: ['patchbay', 'token', name, ...groups.flatMap((group) => ['--group', group])].map(shellWord).join(' '),
      },
    )
  })
}

function clearText({ url, auth, clusters, kafka, kafkaClusters }: Settings): Finding[] {
  const kafkas = [
    ['kafka', kafka] as const,
    ...Object.entries(kafkaClusters).map(([alias, each]) => [`kafkaClusters.${alias}`, each] as const),
  ]
  const addresses: [key: string, url: string | string[], exposed: string][] = [
    ['url', url, 'session cookies, tokens and the secrets that people type'],
    ['auth.oidc.issuer', auth.oidc.issuer, "the client secret and people's tokens"],
    ...Object.entries(clusters).map(([name, each]): [string, string | string[], string] => [
      `clusters.${name}.url`,
      each.url,
      "connectors' literal secrets",
    ]),
    ...kafkas.map(([key, { sasl }]): [string, string | string[], string] => [
      `${key}.sasl.tokenUrl`,
      (sasl?.mechanism === 'oauthbearer' && sasl.tokenUrl) || [],
      'the client secret and its tokens',
    ]),
  ]
  const http = addresses.flatMap(([key, urls, exposed]) => {
    const plain = [urls].flat().filter(isPlain)
    if (plain.length === 0) return []
    return on('encryption').warning(`${key} is plain http: ${few(plain.map(shownUrl))}.`, {
      risk: `Whoever can listen on that network reads ${exposed}.`,
      cure: `Put it behind TLS, and make ${key} an https:// address.`,
    })
  })
  const signIns = kafkas.flatMap(([key, { brokers, sasl, tls }]) => {
    const exposed = !tls && (sasl?.mechanism === 'plain' || sasl?.mechanism === 'oauthbearer')
    if (!exposed || brokers.every((broker) => isLoopback(broker.replace(/:\d+$/, '')))) return []
    return on('encryption').warning(`${key} signs in with ${sasl.mechanism} and no TLS.`, {
      risk: 'Whoever can listen on that network can sign in to Kafka as Patchbay.',
      cure: `Use a TLS listener, and set ${key}.tls.`,
    })
  })
  return [...http, ...signIns]
}

function policy({ policy }: Settings): Finding[] {
  return policy.rules.flatMap(({ warnOnly, effects = {}, clusters, teams, classes }, index) => {
    const where = [clusters, teams, classes].flatMap((names) => names ?? [])
    const off = Object.entries(effects).flatMap(([rule, effect]) => (/^(allow|warn)$/.test(effect) ? rule : []))
    // An exception for one team or class is what the setting is for.
    if (!warnOnly && (off.length === 0 || teams || classes)) return []
    const what = warnOnly ? 'all of policy' : few(off)
    const summary = `policy.rules[${index}] switches off ${what}, ${where.length > 0 ? `for ${few(where)}` : 'everywhere'}.`
    return on('policy').warning(summary, {
      risk: "Engineers can save what it would refuse, which may run code on the Connect workers or reach other teams' data.",
      cure: warnOnly ? 'Remove warnOnly from that entry.' : 'Narrow that entry to the teams or classes that need it.',
    })
  })
}

function roles({ auth, clusters }: Settings): Finding[] {
  if (auth.admins.length > 0) return []
  const reviewed = auth.reviewers.length === 0 && Object.values(clusters).some(({ review }) => review)
  return [
    on('roles').warning('auth.admins names no group.', {
      risk: `Nobody can delete, adopt or restore a connector${reviewed ? ', or approve a request' : ''}.`,
      cure: "Name your admins' group in auth.admins.",
    }),
  ]
}

function keys({ keys }: Settings): Finding[] {
  // Of 32 random bytes, fewer than 16 distinct ones is beyond chance.
  if (new Set(Buffer.from(keys[0]!, 'base64')).size >= 16) return []
  return [
    on('keys').warning('The first of keys is not random.', {
      risk: 'Whoever guesses it can open every sealed secret, and forge a session.',
      cure: 'Put a new key first, reseal on the Secrets page, and then remove this one.',
      command: 'openssl rand -base64 32',
    }),
  ]
}

export function checkSettings(settings: Settings, now: number): Finding[] {
  const faults = [tokens(settings, now), clearText(settings), policy(settings), roles(settings), keys(settings)].flat()
  return [on('settings').ok('The settings load.'), ...faults]
}
