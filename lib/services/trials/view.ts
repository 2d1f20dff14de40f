import type { Trial, TrialRecord, TrialStep } from '@/lib/contract/schemas/trial'
import { failureMessage } from '@/lib/domain/dead-letters/failure'
import { withholdRecords } from '@/lib/domain/failures/withhold-records'
import { referencesIn } from '@/lib/domain/secrets/references'
import { scrub } from '@/lib/domain/secrets/scrub'
import { checksOf, type Findings, type JudgedRecord } from './checks'
import type { TrialScope } from './scope'

const MAX_TEXT = 10_000
const MAX_HEADERS = 50

/** A trial as this caller may see it: without the config's secrets and, if so decided, without any content. */
export function trialView(subject: Pick<TrialScope, 'config' | 'secretKeys'>, findings: Findings): Trial {
  const { config, secretKeys } = subject
  const { withheld, notes, ending } = findings
  const hide = (text: string): string => scrub(text, config, secretKeys)
  // Scrubbing comes first: a secret that has been cut would not be found.
  function content(text: string | null): string | null {
    const hidden = text === null || withheld ? null : hide(text)
    return hidden && hidden.length > MAX_TEXT ? `${hidden.slice(0, MAX_TEXT)}…` : hidden
  }
  function words(trace: string): string {
    if (ending.kind !== 'refused') return failureMessage(withheld ? withholdRecords(hide(trace)) : hide(trace))
    // Validation quotes what a reference stands for.
    const quotes = Object.values(config).some((value) => referencesIn(value).length > 0)
    return quotes
      ? 'Kafka Connect refuses it, or cannot resolve a reference.'
      : hide(trace)
          .replace(/\s*You can also find.*/s, '')
          .slice(0, 600)
  }
  const stepView = (step: TrialStep): TrialStep => ({
    ...step,
    ...{ topic: content(step.topic), key: content(step.key), value: content(step.value) },
    headers: withheld
      ? []
      : step.headers.slice(0, MAX_HEADERS).map(({ name, value }) => ({ name: hide(name), value: content(value)! })),
    fields: withheld ? [] : step.fields.map(hide),
    keyFields: withheld ? [] : step.keyFields.map(hide),
  })
  const recordView = ({ topic, partition, offset, outcome, at, trace, ...record }: JudgedRecord): TrialRecord => ({
    ...{ topic: topic && hide(topic), partition, offset, outcome },
    ...{ key: content(record.key), value: content(record.value), output: content(record.output) },
    failedAt: outcome === 'failed' ? at : null,
    droppedAt: outcome === 'dropped' ? at : null,
    message: trace === null ? null : words(trace),
    steps: record.steps.map(stepView),
  })
  const late =
    ending.kind === 'timed-out' && findings.started ? ['The trial ran out of time, so records may be missing.'] : []
  return {
    checks: checksOf(subject, findings, words),
    records: findings.records.map(recordView),
    withheld,
    notes: [...notes, ...late],
  }
}
