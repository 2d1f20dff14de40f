import { FileKey, Upload } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Input } from '@/components/ui/input'
import { serviceAccountOf } from '@/lib/domain/catalog/checks/field'
import { MAX_BYTES } from '@/lib/domain/connector/config'
import { decode } from '@/lib/domain/formats/decode'
import { bytesOf } from '@/lib/domain/formats/file-bytes'
import { FormatError } from '@/lib/domain/formats/notes'
import { isReference } from '@/lib/domain/secrets/references'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { FieldControlProps } from './field-control-props'

function describeKey(value: string): string {
  if (value === '') return 'Choose the JSON file, or drop it here'
  if (value === HIDDEN) return 'Stored. Choose a file to replace it.'
  const account = serviceAccountOf(value)
  return account ? `Key of ${account}` : 'This file holds no key. Choose another.'
}

export function KeyFileControl({ control, value, onChange }: FieldControlProps): ReactNode {
  const [referenceChosen, setReferenceChosen] = useState(isReference(value))
  // A preset can put a reference here at any time.
  const asReference = referenceChosen || isReference(value)
  const [fileValue, setFileValue] = useState(asReference ? '' : value)
  const [problem, setProblem] = useState<string>()
  const read = async (file: File | undefined): Promise<void> => {
    if (!file) return
    try {
      if (file.size > MAX_BYTES) return setProblem(`${file.name} is too large for a key. Choose the JSON file.`)
      const text = decode(await bytesOf(file))
      setProblem(undefined)
      setFileValue(text)
      onChange(text)
    } catch (error) {
      if (!(error instanceof FormatError)) throw error
      setProblem(`${file.name} was not read: ${error.message}`)
    }
  }
  return (
    <>
      {asReference ? (
        <Input
          {...control}
          placeholder="${file:path:key}"
          value={value}
          onChange={({ target }) => {
            setReferenceChosen(true)
            onChange(target.value)
          }}
        />
      ) : (
        <div className="relative flex items-center gap-2.5 rounded-md border border-dashed border-line-strong px-3 py-3.5 outline-offset-2 outline-accent hover:bg-subtle has-focus:outline-2 has-aria-invalid:border-danger">
          {value ? (
            <FileKey aria-hidden className="size-4 shrink-0" />
          ) : (
            <Upload aria-hidden className="size-4 shrink-0 text-muted" />
          )}
          <span aria-live="polite" className="min-w-0 wrap-anywhere">
            {describeKey(value)}
          </span>
          <input
            {...control}
            type="file"
            accept=".json,application/json"
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            onChange={({ target }) => read(target.files?.[0])}
          />
        </div>
      )}
      {problem && !asReference && (
        <p role="alert" className="text-xs wrap-anywhere text-danger">
          {problem}
        </p>
      )}
      <button
        type="button"
        className="self-start rounded-sm text-xs text-accent hover:underline"
        onClick={() => {
          onChange(asReference ? fileValue : '')
          setReferenceChosen(!asReference)
        }}
      >
        {asReference ? 'Upload a file instead' : 'Use a reference instead'}
      </button>
    </>
  )
}
