import { Fragment, type ReactNode } from 'react'

/** Lets a config key or a class name wrap after its dots. */
export function Dotted({ text }: { text: string }): ReactNode {
  return text.split(/(?<=\.)/).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {part}
    </Fragment>
  ))
}
