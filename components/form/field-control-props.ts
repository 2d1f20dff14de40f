import type { ControlProps } from '@/components/ui/field'
import type { CardField } from '@/lib/catalog/card'

export interface FieldControlProps {
  field: CardField
  control: ControlProps
  value: string
  onChange: (value: string) => void
}
