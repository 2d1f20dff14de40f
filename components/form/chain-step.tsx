import { keepPreviousData } from '@tanstack/react-query'
import { ArrowDown, ArrowUp } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useFormContext, useFormState } from 'react-hook-form'
import { Button, RemoveButton } from '@/components/ui/button'
import { useApi } from '@/components/ui/use-api'
import { catalogRoutes } from '@/lib/contract/routes/catalog'
import type { CardField } from '@/lib/domain/catalog/card'
import { moveStep, removeStep, setPredicate, stepTitle, usersOf, type Chain } from '@/lib/domain/catalog/chain'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { pinKey } from '@/lib/domain/plugins/plugin-version'
import { useFieldCheck } from './check-store'
import { cardKeys, type FormValues } from './editing'
import { FieldWarning } from './field-warning'
import { useFormScope } from './form-scope'
import { GuidedField } from './guided-field'
import { guidedErrorName } from './guided-keys'
import { stepFields } from './step-fields'
import { StepSampleView, useStepSample } from './step-sample'
import { useGuided } from './use-guided'

/** The settings of Kafka's transforms that name fields which a record has already. */
const NAMES_FIELDS = /\.(fields?|include|exclude|field\.name|whitelist|blacklist)$/

interface ChainStepProps {
  chain: Chain
  alias: string
  /** The chain's aliases, the card's own included. */
  whole: string[]
}

/** Completes the last name of a list. */
function suggesting(field: CardField, value: string, names: string[]): CardField {
  if (!NAMES_FIELDS.test(field.id) || names.length === 0) return field
  const earlier = /^.*,\s*/.exec(value)?.[0] ?? ''
  return {
    ...field,
    suggestions: names.filter((name) => !splitList(earlier).includes(name)).map((name) => earlier + name),
  }
}

export function ChainStep({ chain, alias, whole }: ChainStepProps): ReactNode {
  const { cluster, editing, checks } = useFormScope()
  const { control } = useFormContext<FormValues>()
  const [guided, change] = useGuided()
  const typeKey = `${chain}.${alias}.type`
  const className = guided[typeKey]?.trim() ?? ''
  const pin = guided[pinKey(`${chain}.${alias}.`)]?.trim()
  const { data, error: problem } = useApi(
    catalogRoutes.getPlugin,
    { params: { cluster, plugin: className }, query: { version: pin || undefined } },
    { enabled: className !== '', delayMs: 100, placeholderData: keepPreviousData },
  )
  // A key keeps its field, and a secret its mask, while it is emptied and typed again.
  const [opened] = useState(guided)
  const refused = useFormState({ control }).errors.root?.[guidedErrorName(typeKey)]
  const { error, warning } = useFieldCheck(checks, [typeKey])
  const [askType, setAskType] = useState(false)
  if (!askType && (!className || problem || error || refused)) setAskType(true)

  const found = useStepSample(alias, whole)
  const sample = chain === 'transforms' ? found : undefined
  const adds = /(Hoist|Insert)Field/.test(className)
  const names = (!adds && sample?.[className.endsWith('$Key') ? 'keyFields' : 'fields']) || []
  const taken = cardKeys(editing)
  const fields = stepFields({ guided, chain, alias, opened, askType, definitions: data?.keys ?? [] })
  const aliases = splitList(guided[chain])
  const users = chain === 'predicates' ? usersOf(guided, alias) : []
  const negateKey = `transforms.${alias}.negate`
  const writers: Record<string, (all: Config, value: string) => Config> = {
    [`transforms.${alias}.predicate`]: (all, value) => setPredicate(all, alias, value),
    // Off is Connect's default, so the key stays only where the config came with it.
    [negateKey]: ({ [negateKey]: _former, ...rest }, value) =>
      value === 'true' || (opened[negateKey] === value && rest[`transforms.${alias}.predicate`])
        ? { ...rest, [negateKey]: value }
        : rest,
  }
  const moveButton = (by: -1 | 1, word: string, icon: ReactNode): ReactNode => (
    <Button
      variant="ghost"
      size="icon"
      aria-label={`Move ${alias} ${word}`}
      disabled={aliases[aliases.indexOf(alias) + by] === undefined}
      onClick={() => change((all) => moveStep(all, chain, alias, by))}
    >
      {icon}
    </Button>
  )

  return (
    <li className="rounded-lg border">
      <div role="group" aria-label={alias}>
        <div className="flex items-center gap-1 border-b py-1.5 pr-1.5 pl-3">
          <p className="min-w-0 flex-1 wrap-anywhere">
            <span className="mr-1 font-medium">{stepTitle(className)}</span>{' '}
            <code className="text-xs text-muted">{alias}</code>
          </p>
          {chain === 'transforms' && moveButton(-1, 'up', <ArrowUp aria-hidden />)}
          {chain === 'transforms' && moveButton(1, 'down', <ArrowDown aria-hidden />)}
          <RemoveButton
            label={`Remove ${alias}`}
            disabledReason={users.length > 0 ? `It is used by ${users.join(' and ')}.` : null}
            onClick={() => change((all) => removeStep(all, chain, alias))}
          />
        </div>
        <div className="grid gap-4 p-3">
          {!askType && <FieldWarning>{warning}</FieldWarning>}
          {fields
            .filter(({ id }) => !taken.has(id))
            .map((field) => (
              <GuidedField
                key={field.id}
                field={suggesting(field, guided[field.id] ?? '', names)}
                write={writers[field.id]}
              />
            ))}
          {problem && <p className="text-[13px] text-warning">Its fields are not known. {problem.detail}</p>}
          {fields.length === 0 && <p className="text-[13px] text-muted">{data ? 'It has no settings.' : 'Loading…'}</p>}
        </div>
        {sample && <StepSampleView sample={sample} />}
      </div>
    </li>
  )
}
