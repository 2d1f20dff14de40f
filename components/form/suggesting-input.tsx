import { useId, useState, type ComponentProps, type ReactNode } from 'react'
import { z } from 'zod'
import { Input } from '@/components/ui/input'
import { clusterApiPath, withQuery } from '@/lib/contract/paths'
import { splitList } from '@/lib/domain/connector/config'
import { useFormScope } from './form-scope'
import { useResource } from './use-resource'

type InputProps = Omit<ComponentProps<'input'>, 'value'> & { value: string }

export function SuggestingInput({ suggestions, ...props }: InputProps & { suggestions: string[] }): ReactNode {
  const id = useId()
  const any = suggestions.length > 0
  return (
    <>
      <Input {...props} list={any ? id : undefined} />
      {any && (
        <datalist id={id}>
          {[...new Set(suggestions)].map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </>
  )
}

const topicsSchema = z.object({ items: z.array(z.string()) })

/** Completes the last name of a list. */
export function TopicInput(props: InputProps): ReactNode {
  const { cluster } = useFormScope()
  const [used, setUsed] = useState(false)
  const earlier = /^.*,\s*/.exec(props.value)?.[0] ?? ''
  const path = withQuery(`${clusterApiPath(cluster)}/topics`, '', { q: props.value.slice(earlier.length).trim() })
  const topics = useResource(used ? path : undefined, topicsSchema, 200).data?.items ?? []
  const suggestions = topics.filter((topic) => !splitList(earlier).includes(topic)).map((topic) => earlier + topic)
  return <SuggestingInput {...props} suggestions={suggestions} onFocus={() => setUsed(true)} />
}
