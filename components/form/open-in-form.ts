import { prefilledFormPath } from '@/lib/contract/paths'
import type { Prefilled } from './editing'

type Prefill = Prefilled & { cluster: string }

/** A config may hold secrets, so it travels in memory alone, and a reload forgets it. */
let waiting: Prefill | undefined

/** Opens the form for a new connector, filled in with any config. */
export function openInForm(router: { push: (href: string) => void }, prefill: Prefill): void {
  waiting = prefill
  router.push(prefilledFormPath(prefill.cluster))
}

export const waitingPrefill = (cluster: string): Prefill | undefined =>
  waiting?.cluster === cluster ? waiting : undefined

export function forgetPrefill(): void {
  waiting = undefined
}
