import { ChevronRight } from 'lucide-react'
import { useId, type ReactNode } from 'react'
import { Card } from '@/components/ui/panel'
import type { CardField } from '@/lib/catalog/card'
import { CardFieldInput } from './card-field-input'
import { useFormScope } from './form-scope'
import { KeyRows } from './key-rows'
import { NameAndTeam } from './name-and-team'
import { PresetKeys } from './preset-keys'

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className="grid gap-x-6 gap-y-4 p-4 sm:p-5 md:grid-cols-[9rem_minmax(0,1fr)]">
      <h2 id={id} className="font-semibold">
        {title}
      </h2>
      <div className="min-w-0 space-y-4">{children}</div>
    </section>
  )
}

function Fold({
  title,
  hint,
  open,
  children,
}: {
  title: string
  hint: string
  open: boolean
  children: ReactNode
}): ReactNode {
  return (
    <details open={open} className="group">
      <summary className="flex list-none items-center gap-2 rounded-xl px-4 py-3.5 -outline-offset-2 sm:px-5 [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-4 shrink-0 text-muted transition-transform group-open:rotate-90" />
        <span className="shrink-0 font-semibold">{title}</span>
        <span className="truncate text-[13px] text-muted">{hint}</span>
      </summary>
      <div className="space-y-4 px-4 pt-1 pb-5 sm:px-5">{children}</div>
    </details>
  )
}

const groupOf = ({ group }: CardField): string => group ?? 'More options'

export function FormSections(): ReactNode {
  const { editing, overwritten } = useFormScope()
  const { bound, fields, opened } = editing
  const sections = [...new Set(fields.flatMap(({ section }) => section ?? []))]
  const folded = fields.filter(({ section }) => !section)
  const groups = [...new Set(folded.map(groupOf))]
  const inputs = (belongs: (field: CardField) => boolean): ReactNode =>
    fields.map((field, index) => belongs(field) && <CardFieldInput key={field.id} field={field} index={index} />)

  return (
    <>
      <Card className="divide-y">
        <Section title="Connector">
          <NameAndTeam />
        </Section>
        {sections.map((section) => (
          <Section key={section} title={section}>
            {inputs((field) => field.section === section)}
          </Section>
        ))}
      </Card>
      <Card className="grid grid-cols-1 divide-y">
        {groups.map((group) => {
          const members = folded.filter((field) => groupOf(field) === group)
          return (
            <Fold
              key={group}
              title={group}
              hint={members.map(({ label }) => label).join(', ')}
              open={overwritten.length > 0}
            >
              {inputs((field) => members.includes(field))}
            </Fold>
          )
        })}
        <Fold
          title={bound ? 'Other keys' : 'Keys'}
          hint="Any key that Kafka Connect or the plugin takes"
          open={!bound || opened.rows.length > 0}
        >
          <KeyRows />
          {bound && <PresetKeys bound={bound} />}
        </Fold>
      </Card>
    </>
  )
}
