import { CircleAlert } from 'lucide-react'
import { useId, type ComponentProps, type ReactNode } from 'react'
import { cn } from './cn'
import { Input, Select } from './input'

export interface ControlProps {
  id: string
  'aria-describedby': string | undefined
  'aria-invalid': true | undefined
  'aria-required': true | undefined
}

interface FieldProps {
  label: ReactNode
  configKey?: string
  help?: ReactNode
  error?: string
  required?: boolean
  /** Adds the word beside the label. */
  optional?: boolean
  className?: string
  /** Spread the argument on the control: `{(control) => <Input {...control} />}`. */
  children: (control: ControlProps) => ReactNode
}

export function Field({
  label,
  configKey,
  help,
  error,
  required,
  optional,
  className,
  children,
}: FieldProps): ReactNode {
  const id = useId()
  const describedBy = [error && `${id}-error`, help && `${id}-help`].filter(Boolean).join(' ')
  return (
    <div className={cn('flex min-w-0 flex-col gap-1.5', className)}>
      <div className="flex flex-wrap items-baseline gap-x-2">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {optional && <span className="text-xs text-muted">Optional</span>}
        {configKey && <code className="text-[11px] wrap-anywhere text-muted sm:ml-auto">{configKey}</code>}
      </div>
      {children({
        id,
        'aria-describedby': describedBy || undefined,
        'aria-invalid': error ? true : undefined,
        'aria-required': required || undefined,
      })}
      {error && (
        <p id={`${id}-error`} className="flex gap-1.5 text-[13px] wrap-anywhere text-danger">
          <CircleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0" />
          {error}
        </p>
      )}
      {help && (
        <p id={`${id}-help`} className="text-[13px] wrap-anywhere text-muted">
          {help}
        </p>
      )}
    </div>
  )
}

type CommentFieldProps = Pick<FieldProps, 'help'> & { value: string; onChange: (comment: string) => void }

export function CommentField({ help, value, onChange }: CommentFieldProps): ReactNode {
  return (
    <Field label="Comment" optional help={help}>
      {(control) => (
        <Input {...control} maxLength={2000} value={value} onChange={({ target }) => onChange(target.value)} />
      )}
    </Field>
  )
}

type SelectFieldProps = Omit<FieldProps, 'children'> & ComponentProps<'select'>

export function SelectField({
  label,
  configKey,
  help,
  error,
  required,
  className,
  ...select
}: SelectFieldProps): ReactNode {
  return (
    <Field {...{ label, configKey, help, error, required, className }}>
      {(control) => <Select {...control} {...select} />}
    </Field>
  )
}
