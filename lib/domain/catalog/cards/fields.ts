import type { CardField } from '@/lib/domain/catalog/card'

const fieldOf =
  (kind: CardField['kind']) =>
  (id: string, label: string, details?: Omit<CardField, 'id' | 'label' | 'kind'>): CardField => ({
    id,
    label,
    kind,
    ...details,
  })

export const textField = fieldOf('text')
export const multilineField = fieldOf('multiline')
export const numberField = fieldOf('number')
export const switchField = fieldOf('switch')
export const choiceField = fieldOf('choice')
export const secretField = fieldOf('secret')
