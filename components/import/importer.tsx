'use client'

import type { ReactNode } from 'react'
import { Preview } from './preview'
import { SourceForm, type Choices } from './source-form'
import { useImport } from './use-import'

export function Importer(choices: Choices): ReactNode {
  const [current, actions] = useImport()
  return (
    <>
      <div hidden={Boolean(current)}>
        <SourceForm {...choices} onRead={actions.start} />
      </div>
      {current && <Preview current={current} actions={actions} />}
    </>
  )
}
