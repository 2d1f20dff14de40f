import NextLink from 'next/link'
import type { ComponentProps, ReactNode } from 'react'

/** Every page is rendered for its request, so a prefetch would cost a request and have nothing to show. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />
}
