'use client'

import type { ReactNode } from 'react'
import { Alert } from './alert'
import { Button } from './button'
import { Dialog, DialogActions } from './dialog'

export interface FormDialogBasics {
  title: string
  description: string
  verb: string
  onClose: () => void
}

interface FormDialogProps extends FormDialogBasics {
  danger?: boolean
  wide?: boolean
  cancel?: string
  /** A call is under way, so the dialog cannot be closed. */
  busy: boolean
  error?: string
  onSubmit: (form: HTMLFormElement) => void
  children?: ReactNode
}

/** A form that makes one call. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, description, verb, danger, wide, cancel = 'Cancel', busy, error, onSubmit, onClose, children } = props
  return (
    <Dialog wide={wide} onClose={() => busy || onClose()} title={title} description={description}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault()
          onSubmit(event.currentTarget)
        }}
      >
        {children}
        {error && <Alert tone="danger">{error}</Alert>}
        <DialogActions>
          <Button disabled={busy} onClick={onClose}>
            {cancel}
          </Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} loading={busy}>
            {verb}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}
