'use client'

import { Search } from 'lucide-react'
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react'
import { cn } from './cn'
import { Input } from './input'
import { useQuery } from './use-query'

interface SearchBoxProps {
  label: string
  placeholder?: string
  param?: string
  className?: string
}

export function SearchBox({ label, placeholder = label, param = 'q', className }: SearchBoxProps): ReactNode {
  const [query, setQuery] = useQuery(param)
  const input = useRef<HTMLInputElement>(null)
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined)

  function search(text: string): void {
    clearTimeout(timer.current)
    timer.current = setTimeout(() => setQuery(text.trim() || null), 150)
  }

  // Keys that came before the page's scripts made no event.
  const catchUp = useEffectEvent(() => {
    if (input.current && input.current.value.trim() !== (query ?? '').trim()) search(input.current.value)
  })

  useEffect(() => {
    catchUp()
    const focusOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== '/' || event.metaKey || event.ctrlKey) return
      if (event.target instanceof Element && event.target.closest('input, textarea, select, [role=dialog]')) return
      event.preventDefault()
      input.current?.focus()
      input.current?.select()
    }
    // A search that fired after a click on a link would undo that navigation.
    const dropOnLink = (event: MouseEvent): void => {
      if (event.target instanceof Element && event.target.closest('a')) clearTimeout(timer.current)
    }
    document.addEventListener('keydown', focusOnSlash)
    document.addEventListener('click', dropOnLink)
    return () => {
      document.removeEventListener('keydown', focusOnSlash)
      document.removeEventListener('click', dropOnLink)
      clearTimeout(timer.current)
    }
  }, [])

  // The URL lags behind the keys, so it only overwrites a box that nobody is typing in. After `catchUp`.
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = query ?? ''
  }, [query])

  return (
    <div role="search" className={cn('relative', className)}>
      <Search aria-hidden className="pointer-events-none absolute top-2.5 left-3 size-4 text-muted" />
      <Input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={placeholder}
        defaultValue={query ?? ''}
        className="peer pl-9"
        onChange={({ target }) => search(target.value)}
      />
      <kbd
        aria-hidden
        className="pointer-events-none absolute top-2 right-2 hidden size-5 place-items-center rounded border bg-subtle text-xs text-muted sm:peer-[:placeholder-shown:not(:focus)]:grid"
      >
        /
      </kbd>
    </div>
  )
}
