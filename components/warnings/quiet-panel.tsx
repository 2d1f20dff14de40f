'use client'

import type { ReactNode } from 'react'
import { blockedActions } from '@/components/connector/blocked-actions'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import { SelectField } from '@/components/ui/field'
import { Panel } from '@/components/ui/panel'
import { exactDuration } from '@/lib/base/text'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { useSaveQuiet } from './use-save-quiet'

const LIMITS_SECONDS = [5, 15, 60, 6 * 60, 25 * 60, 3 * 24 * 60, 8 * 24 * 60, 32 * 24 * 60].map((each) => each * 60)

const WORDS = {
  source: {
    label: 'May write nothing for',
    unset: 'Any time, once it has written',
    silent: 'Any time, and need never write',
  },
  sink: { label: 'May commit nothing, with lag, for', unset: 'The usual time', silent: 'Any time' },
}

interface Props {
  connector: ConnectorDetail
  direction: keyof typeof WORDS
}

export function QuietPanel({ connector, direction }: Props): ReactNode {
  const { cluster, name, quiet } = connector
  const { save, saving, failure } = useSaveQuiet({ cluster, name })
  if (!quiet) return null
  const words = WORDS[direction]
  const refusal = blockedActions(connector).operate
  const saved = quiet.mayBeSilent ? 'silent' : String(quiet.limitSeconds ?? '')
  const limits = [...new Set([...LIMITS_SECONDS, ...(quiet.limitSeconds ? [quiet.limitSeconds] : [])])]

  return (
    <Panel title="Allowed quiet">
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault()
          const chosen = new FormData(event.currentTarget).get('limit')
          save({ ...quiet, mayBeSilent: chosen === 'silent', limitSeconds: Number(chosen) || null })
        }}
      >
        <SelectField
          key={saved}
          name="limit"
          label={words.label}
          help={refusal ?? 'Any longer raises a warning. A change does not restart the connector.'}
          defaultValue={saved}
          disabled={Boolean(refusal)}
        >
          <option value="">{words.unset}</option>
          {limits
            .sort((a, b) => a - b)
            .map((seconds) => (
              <option key={seconds} value={seconds}>
                {exactDuration(seconds * 1000)}
              </option>
            ))}
          <option value="silent">{words.silent}</option>
        </SelectField>
        {quiet.emptyTables.length > 0 && (
          <p className="text-[13px] wrap-anywhere">
            Accepted as empty: <code>{quiet.emptyTables.join(', ')}</code>
          </p>
        )}
        {!refusal && (
          <div className="flex flex-wrap gap-2">
            <Button type="submit" loading={saving}>
              Set allowance
            </Button>
            {quiet.emptyTables.length > 0 && (
              <Button disabled={saving} onClick={() => save({ ...quiet, emptyTables: [] })}>
                Check these tables again
              </Button>
            )}
          </div>
        )}
        {failure && <Alert tone="danger">{failure}</Alert>}
      </form>
    </Panel>
  )
}
