import { Lock, LockOpen, Plus } from 'lucide-react'
import { useId, useState, type ReactNode } from 'react'
import { useController, useFieldArray } from 'react-hook-form'
import { Button, RemoveButton } from '@/components/ui/button'
import { Input, Textarea } from '@/components/ui/input'
import { keepPastedLines, StraySpaceNote } from '@/components/ui/secret-input'
import { HIDDEN, isStructural } from '@/lib/domain/secrets/secrets'
import { useFieldCheck } from './check-store'
import { isSecretKey, type FormValues } from './editing'
import { FieldWarning } from './field-warning'
import { FixButton } from './fix-button'
import { useFormScope } from './form-scope'
import { useMarks } from './marked-keys'
import { ASKED_AGAIN } from './secret-control'
import { BothChanged } from './stale-notice'

function KeyRow({ index, onRemove }: { index: number; onRemove: () => void }): ReactNode {
  const noteId = useId()
  const key = useController<FormValues, `rows.${number}.key`>({ name: `rows.${index}.key` })
  const value = useController<FormValues, `rows.${number}.value`>({ name: `rows.${index}.value` })
  const [multiline, setMultiline] = useState(/[\r\n]/.test(value.field.value))
  const { editing, checks } = useFormScope()
  const finding = useFieldCheck(checks, [key.field.value])
  const valueError = value.fieldState.error?.message ?? (value.field.value ? finding.error : undefined)
  const error = key.fieldState.error?.message ?? valueError
  const missing = value.field.value === HIDDEN && !editing.stored
  const name = key.field.value || `row ${index + 1}`
  const [marks, toggleMark] = useMarks()
  const marked = marks.includes(key.field.value)
  const text = value.field.value
  const masked = isSecretKey(editing, marks, key.field.value) && text !== HIDDEN && !text.startsWith('${')
  const closed = marked || masked || text === HIDDEN
  const lines = text.trim().split(/\r\n?|\n/).length
  const valueProps = {
    ...value.field,
    ...(missing && { value: '' }),
    'aria-label': `Value of ${name}`,
    'aria-invalid': valueError ? true : undefined,
    'aria-describedby': noteId,
    placeholder: missing ? ASKED_AGAIN : 'Value',
    className: 'col-start-1 row-start-2 font-mono sm:col-start-2 sm:row-start-1 sm:text-xs',
  }
  const onPaste = keepPastedLines((text) => {
    setMultiline(true)
    value.field.onChange(text)
  })
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-2 gap-y-1 sm:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_auto_auto]">
      <Input
        {...key.field}
        aria-label={`Key ${index + 1}`}
        aria-invalid={key.fieldState.invalid || undefined}
        aria-describedby={noteId}
        placeholder="Key"
        className="font-mono sm:text-xs"
      />
      {multiline && !masked ? (
        <Textarea {...valueProps} />
      ) : (
        <Input
          {...valueProps}
          {...(masked && { type: 'password', autoComplete: 'new-password' })}
          {...(masked && lines > 1 && { value: '', placeholder: `${lines} lines. Type or paste to replace them.` })}
          onPaste={onPaste}
        />
      )}
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Mark row ${index + 1} as secret`}
        aria-pressed={marked}
        title={marked ? 'Marked as secret' : 'Mark as secret'}
        disabled={key.field.value === '' || isStructural(key.field.value)}
        onClick={() => toggleMark(key.field.value)}
        className="col-start-2 row-start-2 mt-0.5 sm:col-start-3 sm:row-start-1"
      >
        {closed ? <Lock aria-hidden className={marked ? 'text-accent' : undefined} /> : <LockOpen aria-hidden />}
      </Button>
      <RemoveButton
        label={`Remove ${name}`}
        onClick={onRemove}
        className="col-start-2 row-start-1 mt-0.5 sm:col-start-4"
      />
      <div id={noteId} className="col-span-full text-xs wrap-anywhere">
        {error && <p className="text-danger">{error}</p>}
        {masked && <StraySpaceNote value={text} onChange={value.field.onChange} />}
        <FieldWarning>{finding.warning}</FieldWarning>
        <FixButton fix={finding.fix} onFix={value.field.onChange} />
        {value.field.value === HIDDEN && !missing && (
          <p className="text-muted">A stored secret. Leave it as it is to keep it.</p>
        )}
        <BothChanged keys={[key.field.value]} />
      </div>
    </li>
  )
}

export function KeyRows(): ReactNode {
  const { fields, append, remove } = useFieldArray<FormValues, 'rows'>({ name: 'rows' })
  return (
    <>
      <ul className="space-y-2 empty:hidden">
        {fields.map(({ id }, index) => (
          <KeyRow key={id} index={index} onRemove={() => remove(index)} />
        ))}
      </ul>
      <Button size="sm" onClick={() => append({ key: '', value: '' }, { focusName: `rows.${fields.length}.key` })}>
        <Plus aria-hidden /> Add a key
      </Button>
    </>
  )
}
