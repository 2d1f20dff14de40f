import { useState, type ReactNode } from 'react'
import { useFormContext } from 'react-hook-form'
import { Alert } from '@/components/ui/alert'
import { Button } from '@/components/ui/button'
import type { Preset } from '@/lib/domain/catalog/preset'
import type { FormValues } from './editing'
import { useFormScope } from './form-scope'

/** The presets that the settings give for a new connector's card, each with a button that fills the form in. */
export function PresetOffers(): ReactNode {
  const { editing, options } = useFormScope()
  const form = useFormContext<FormValues>()
  const [used, setUsed] = useState<Preset>()
  const { bound, stored, fields } = editing
  if (!bound || stored) return null

  function fillIn(preset: Preset): void {
    fields.forEach(({ id }, index) => {
      const value = preset.values[id]
      if (value !== undefined) form.setValue(`fields.${index}`, value, { shouldDirty: true, shouldValidate: true })
    })
    setUsed(preset)
  }

  return options.presets
    ?.filter(({ cards }) => cards.includes(bound.card.id))
    .map((preset, index) => (
      <Alert
        key={index}
        title={preset.title}
        action={
          <Button aria-label={`Fill in ${preset.title}`} onClick={() => fillIn(preset)}>
            Fill in
          </Button>
        }
      >
        {preset.help}{' '}
        {preset.link && (
          <a href={preset.link.url} target="_blank" rel="noreferrer" className="underline">
            {preset.link.text}
          </a>
        )}
        {used?.title === preset.title && <p className="font-medium">Filled in. Complete the rest below.</p>}
      </Alert>
    ))
}
