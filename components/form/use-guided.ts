import { useFormContext, useWatch } from 'react-hook-form'
import type { KeyValue } from '@/lib/domain/catalog/editing/form-state'
import type { Config } from '@/lib/domain/connector/config'
import type { FormValues } from './editing'
import { fromRows, toRows } from './guided-keys'

export function useGuided(): [Config, (change: (guided: Config) => Config) => void] {
  const { control, getValues, setValue } = useFormContext<FormValues>()
  const rows: KeyValue[] = useWatch({ control, name: 'guided' })
  return [
    fromRows(rows),
    (change) => setValue('guided', toRows(change(fromRows(getValues('guided')))), { shouldDirty: true }),
  ]
}
