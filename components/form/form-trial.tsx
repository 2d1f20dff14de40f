import { useState, type ReactNode } from 'react'
import { useFormContext, useWatch } from 'react-hook-form'
import { trialOffer } from '@/components/trial/trial-offer'
import { TrialPanel } from '@/components/trial/trial-panel'
import { useTrial } from '@/components/trial/use-trial'
import { callApi } from '@/components/ui/call-api'
import { runRoutes } from '@/lib/contract/routes/runs'
import type { Config } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import { configOf, draftBodyOf, type FormValues } from './editing'
import { useFormScope } from './form-scope'
import type { Saving } from './use-save'

interface FormTrialProps {
  /** Calls back with the form's values, once its own checks pass. */
  whenValid: (use: (values: FormValues) => unknown) => void
  showErrors: Saving['showErrors']
}

/** Tries the form's config, and hands what it finds to the fields and the chain editor. */
export function FormTrial({ whenValid, showErrors }: FormTrialProps): ReactNode {
  const { cluster, editing, checks } = useFormScope()
  const { control } = useFormContext<FormValues>()
  const trying = useTrial()
  const [tried, setTried] = useState<Config>()
  const offer = useWatch({
    control,
    compute(values: FormValues) {
      const config = configOf(editing, values)
      return { ...trialOffer(config), config: tried && config }
    },
  })

  async function run(values: FormValues): Promise<void> {
    const body = draftBodyOf(editing, values)
    const params = { cluster, name: values.name }
    const result = await trying.start((records, signal) =>
      callApi(runRoutes.tryConnector, { params, body: { ...body, records } }, signal),
    )
    if (!result) return
    setTried(result.ok ? body.config : undefined)
    const trial = result.ok ? result.data : undefined
    const trialErrors = (trial?.checks ?? []).flatMap(({ result: outcome, key, message }) =>
      outcome === 'failed' && key ? { key, message } : [],
    )
    checks.update({ trial, trialErrors })
    const errors = result.ok ? [] : result.problem.errors.filter(({ key }) => !key.startsWith('records'))
    if (errors.length > 0) showErrors(errors)
  }

  const outdated = tried && offer.config && !sameConfig(tried, offer.config)
  return <TrialPanel {...offer} {...{ trying, outdated }} onTry={() => whenValid((values) => void run(values))} />
}
