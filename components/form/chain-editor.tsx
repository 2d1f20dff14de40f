import { Lock, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useFormContext, useFormState, useWatch } from 'react-hook-form'
import { Button } from '@/components/ui/button'
import { Select } from '@/components/ui/input'
import { useApi } from '@/components/ui/use-api'
import { catalogRoutes } from '@/lib/contract/routes/catalog'
import { addStep, stepTitle, type Chain } from '@/lib/domain/catalog/chain'
import { splitList } from '@/lib/domain/connector/config'
import { ChainStep } from './chain-step'
import { useFieldCheck } from './check-store'
import { configOf, type FormValues } from './editing'
import { useFormScope } from './form-scope'
import { guidedErrorName } from './guided-keys'
import { useGuided } from './use-guided'

const WORDS = {
  transforms: {
    title: 'Transforms',
    noun: 'transform',
    type: 'transformation',
    help: 'Each record passes through these, from top to bottom.',
  },
  predicates: {
    title: 'Predicates',
    noun: 'predicate',
    type: 'predicate',
    help: 'A predicate limits a transform to some records.',
  },
}

function ChainList({ chain, plugins }: { chain: Chain; plugins: { class: string; type: string }[] }): ReactNode {
  const { title, noun, type, help } = WORDS[chain]
  const { editing, checks } = useFormScope()
  const { control, getValues } = useFormContext<FormValues>()
  const [guided, change] = useGuided()
  const [chosen, setChosen] = useState('')
  const { error: found } = useFieldCheck(checks, [chain])
  const error = useFormState({ control }).errors.root?.[guidedErrorName(chain)]?.message ?? found
  const steps = useWatch({
    control,
    compute: (values: FormValues) => {
      const config = configOf(editing, values)
      return [...new Set(splitList(config[chain]))].map((alias) => ({
        alias,
        className: config[`${chain}.${alias}.type`] ?? '',
      }))
    },
  })
  const own = splitList(guided[chain])
  const classes = [...new Set(plugins.filter((plugin) => plugin.type === type).map((plugin) => plugin.class))]
  const titles = classes.map(stepTitle)
  const choices = classes
    .map((value) => ({
      value,
      label: titles.filter((each) => each === stepTitle(value)).length > 1 ? value : stepTitle(value),
    }))
    .sort((a, b) => a.label.localeCompare(b.label))

  function add(): void {
    const reserved = [
      ...Object.keys(configOf(editing, getValues())),
      ...(editing.bound?.binding.rules.map(({ key }) => key) ?? []),
    ]
    change((all) => addStep(all, chain, chosen, reserved))
    setChosen('')
  }

  return (
    <div className="space-y-2">
      <p className="text-[13px] text-muted">{help}</p>
      {steps.length > 0 && (
        <ol aria-label={title} className="space-y-2">
          {steps.map(({ alias, className }) =>
            own.includes(alias) ? (
              <ChainStep key={alias} chain={chain} alias={alias} whole={steps.map((step) => step.alias)} />
            ) : (
              <li key={alias} className="flex flex-wrap items-center gap-x-2 rounded-lg bg-subtle px-3 py-2 text-muted">
                <Lock aria-hidden className="size-3.5" />
                {stepTitle(className)} <code className="text-xs">{alias}</code>
                <span className="ml-auto text-xs">Preset</span>
              </li>
            ),
          )}
        </ol>
      )}
      {error && <p className="text-[13px] text-danger">{error}</p>}
      <div className="flex gap-2">
        <Select
          aria-label={`New ${noun}`}
          aria-invalid={error ? true : undefined}
          className="min-w-0 flex-1 sm:max-w-xs"
          value={chosen}
          onChange={({ target }) => setChosen(target.value)}
        >
          <option value="">Choose a {noun}…</option>
          {choices.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
        <Button aria-label={`Add the ${noun}`} disabledReason={chosen ? null : `Choose a ${noun} first.`} onClick={add}>
          <Plus aria-hidden /> Add
        </Button>
      </div>
    </div>
  )
}

export function ChainEditor(): ReactNode {
  const { data, error } = useApi(catalogRoutes.listPlugins, { params: { cluster: useFormScope().cluster } })
  return (
    <>
      {error && <p className="text-[13px] text-warning">The installed transforms are not known. {error.detail}</p>}
      <ChainList chain="transforms" plugins={data?.items ?? []} />
      <ChainList chain="predicates" plugins={data?.items ?? []} />
    </>
  )
}
