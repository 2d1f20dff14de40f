import { requestPath } from '@/lib/contract/schemas/request'
import { diffStates } from '@/lib/domain/connector/diff'
import { EXIT, type ExitCode } from './exit-codes'
import { describeRefusal } from './failure'
import { changeLines, table } from './layout'
import type { ApplyItem } from './plan'

type Words = Record<ApplyItem['outcome'], string>

const DONE: Words = {
  created: 'created',
  changed: 'changed',
  unchanged: 'unchanged',
  requested: 'waiting for review',
  refused: 'refused',
  skipped: 'not saved',
  unknown: 'unknown',
}
const PLANNED: Words = { ...DONE, created: 'to create', changed: 'to change', requested: 'to review' }

export function summary(items: ApplyItem[], planned = false): string {
  const counts = Object.entries(planned ? PLANNED : DONE).flatMap(([outcome, word]) => {
    const { length } = items.filter((item) => item.outcome === outcome)
    return length > 0 ? [`${length} ${word}`] : []
  })
  return `${counts.join(', ')}.`
}

/** In the shape of a patch, which code hosts colour. What is unchanged or refused has no lines. */
export function planLines(items: ApplyItem[], url: string): string[] {
  return items
    .filter(({ outcome }) => outcome !== 'unchanged' && outcome !== 'refused')
    .flatMap(({ name, file, outcome, request, changes, state }) => [
      `@@ ${name} (${file}): ${request ? `${DONE.requested} at ${url}${requestPath(request)}` : PLANNED[outcome]}`,
      ...changeLines([...changes, ...diffStates(state?.before, state?.after)]),
      '',
    ])
}

export function outcomeLines(items: ApplyItem[], url: string): string[] {
  const rows = items.map(({ name, outcome, file, request }) => [
    name,
    DONE[outcome],
    file,
    request ? url + requestPath(request) : '',
  ])
  return table([['NAME', 'RESULT', 'FILE', items.some(({ request }) => request) ? 'REQUEST' : ''], ...rows])
}

/** One line for each refusal, and for each warning about a connector that changes. */
export function remarkLines(items: ApplyItem[]): string[] {
  return items.flatMap(({ name, file, outcome, message, errors, warnings }) => [
    ...warnings
      .filter(({ key }) => outcome !== 'unchanged' || key === 'team')
      .map(({ key, message }) => `warning: ${file}: ${name}: ${key}: ${message}`),
    ...(outcome === 'refused' || message ? [`error: ${file}: ${name}: ${describeRefusal(message, errors)}`] : []),
  ])
}

/** The worst outcome decides. */
export function exitCodeOf(items: Pick<ApplyItem, 'outcome'>[], allLive = true): ExitCode {
  const has = (outcome: ApplyItem['outcome']): boolean => items.some((item) => item.outcome === outcome)
  if (has('unknown')) return EXIT.unknown
  if (has('refused') || has('skipped')) return EXIT.failed
  if (!allLive) return EXIT.notLive
  return has('requested') ? EXIT.review : EXIT.done
}
