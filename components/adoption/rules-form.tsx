'use client'

import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { TeamSelect } from '@/components/registry/ownership'
import { Button, RemoveButton } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import type { AdoptionRule } from '@/lib/contract/schemas/adoption'

export const EMPTY_RULE: AdoptionRule = { pattern: '', team: '' }

interface RulesFormProps {
  rules: AdoptionRule[]
  onRules: (rules: AdoptionRule[]) => void
  onFile: (file: File | undefined) => void
}

export function RulesForm({ rules, onRules, onFile }: RulesFormProps): ReactNode {
  return (
    <div className="grid gap-x-8 gap-y-5 lg:grid-cols-[3fr_2fr]">
      <fieldset className="min-w-0 space-y-2">
        <legend className="mb-1.5 font-medium">Names and their teams</legend>
        {rules.map((rule, index) => (
          <div key={index} className="flex gap-2">
            <Input
              aria-label={`Name or pattern ${index + 1}`}
              placeholder="orders-*"
              value={rule.pattern}
              onChange={(event) => onRules(rules.with(index, { ...rule, pattern: event.target.value }))}
            />
            <TeamSelect
              aria-label={`Team ${index + 1}`}
              className="w-32 shrink-0 sm:w-44"
              required={rule.pattern !== ''}
              value={rule.team}
              onChange={(event) => onRules(rules.with(index, { ...rule, team: event.target.value }))}
            />
            {rules.length > 1 && (
              <RemoveButton
                label={`Remove rule ${index + 1}`}
                className="shrink-0"
                onClick={() => onRules(rules.toSpliced(index, 1))}
              />
            )}
          </div>
        ))}
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Button size="sm" onClick={() => onRules([...rules, EMPTY_RULE])}>
            <Plus aria-hidden />
            Add a rule
          </Button>
          <p className="text-[13px] text-muted">
            * stands for any characters. A full name wins, then the first pattern that fits.
          </p>
        </div>
      </fieldset>
      <Field
        label="Mapping file"
        optional
        help="CSV with a name or pattern and a team on each line, or the same pairs as YAML or JSON."
      >
        {(control) => (
          <Input
            {...control}
            type="file"
            accept=".csv,.tsv,.txt,.yaml,.yml,.json"
            className="pl-0 file:mr-3 file:h-full file:cursor-pointer file:border-r file:bg-subtle file:px-3 file:font-medium"
            onChange={(event) => onFile(event.target.files?.[0])}
          />
        )}
      </Field>
    </div>
  )
}
