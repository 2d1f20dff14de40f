export const figure = (count: number): string => count.toLocaleString('en-US')

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`
