'use client'

import type { ReactNode } from 'react'
import { useViewer } from './viewer'

const USUAL =
  'To create connectors, ask your platform team to add you to your team’s SSO group, then sign out and in again.'
const LINK = /(https?:\/\/\S*[^\s.,;:!?)])/

export function AccessHelp(): ReactNode {
  const { accessHelp = USUAL } = useViewer()
  const text = /^https?:\/\/\S+$/.test(accessHelp)
    ? `To create connectors, ask for access at ${accessHelp}`
    : accessHelp
  return text.split(LINK).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <a key={index} href={part} rel="noreferrer" className="underline">
        {part}
      </a>
    ),
  )
}
