const NEEDS = {
  stop: ['Stopping a connector', 3, 5],
  'view-offsets': ['Viewing offsets', 3, 5],
  'change-offsets': ['Changing offsets', 3, 6],
  runs: ['A trial, a resend or a set-aside', 3, 6],
} as const

/** Confluent Platform numbers its builds of Kafka 3.x as 7.x. */
const CONFLUENT_AHEAD = 4

/** Why this Connect is too old for a feature. A version that is unknown or unreadable is given its chance. */
export function versionRefusal(version: string | null, feature: keyof typeof NEEDS): string | null {
  const parts = /^(\d+)\.(\d+)/.exec(version ?? '')
  if (!parts) return null
  const major = Number(parts[1]) - (/-(ccs|ce)$/.test(parts.input) ? CONFLUENT_AHEAD : 0)
  const [what, neededMajor, neededMinor] = NEEDS[feature]
  if (major > neededMajor || (major === neededMajor && Number(parts[2]) >= neededMinor)) return null
  return `${what} needs Kafka Connect ${neededMajor}.${neededMinor} or later. This cluster runs ${version}.`
}
