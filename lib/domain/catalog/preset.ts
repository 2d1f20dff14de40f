import type { Values } from './card'

/** Values that a button puts into the forms of some cards, such as the address and login of a test system. */
export interface Preset {
  title: string
  help?: string
  link?: { text: string; url: string }
  /** The ids of the cards that offer it. */
  cards: string[]
  /** A form takes those that it has a field for. */
  values: Values
}
