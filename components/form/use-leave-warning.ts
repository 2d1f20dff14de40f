import { useEffect } from 'react'

const QUESTION = 'Leave this form? Your edits are not saved.'

/** Asks before a reload, a link or, where the browser has the Navigation API, the back button. */
export function useLeaveWarning(active: boolean): void {
  useEffect(() => {
    if (!active) return
    const listeners = new AbortController()
    const { signal } = listeners
    const onClick = (event: MouseEvent): void => {
      const link = event.target instanceof Element && event.target.closest('a')
      if (!link || link.target === '_blank' || event.metaKey || event.ctrlKey || event.shiftKey) return
      if (link.getAttribute('href')?.startsWith('#') || confirm(QUESTION)) return
      event.preventDefault()
      event.stopPropagation()
    }
    const onNavigate = (event: Event): void => {
      const back = 'navigationType' in event && event.navigationType === 'traverse'
      if (back && event.cancelable && !confirm(QUESTION)) event.preventDefault()
    }
    window.addEventListener('beforeunload', (event) => event.preventDefault(), { signal })
    document.addEventListener('click', onClick, { signal, capture: true })
    const { navigation } = window as { navigation?: EventTarget }
    navigation?.addEventListener('navigate', onNavigate, { signal })
    return () => listeners.abort()
  }, [active])
}
