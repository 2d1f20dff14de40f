export const MENU =
  'z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-52 overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg outline-none'

export const MENU_ITEM =
  'flex h-8 w-full cursor-pointer items-center gap-2 rounded-md px-2 outline-none select-none data-highlighted:bg-subtle'
