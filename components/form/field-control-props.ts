import type { ControlProps } from '@/components/ui/field'
import type { CardField } from '@/lib/domain/catalog/card'

export interface FieldControlProps {
  field: CardField
  control: ControlProps
  value: string
  openedWith: string
  /** Values that Kafka Connect offers. */
  recommended: string[]
  /** Whether a choice may go back to "not set". */
  clearable: boolean
  onChange: (value: string) => void
}
