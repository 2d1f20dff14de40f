import dynamic from 'next/dynamic'

/** Loaded on demand, so that other forms do without its regular expression engine. */
export const MirrorTopics = dynamic(() => import('./topic-picker'))
