import { closest } from 'fastest-levenshtein'
import type { CardField } from './card'

/** The regions to suggest. AWS opens new ones every year, so this list refuses none. */
export const AWS_REGIONS: string[] =
  `af-south-1 ap-east-1 ap-east-2 ap-northeast-1 ap-northeast-2 ap-northeast-3 ap-south-1 ap-south-2 ap-southeast-1
ap-southeast-2 ap-southeast-3 ap-southeast-4 ap-southeast-5 ap-southeast-6 ap-southeast-7 ca-central-1 ca-west-1
cn-north-1 cn-northwest-1 eu-central-1 eu-central-2 eu-isoe-west-1 eu-north-1 eu-south-1 eu-south-2 eu-west-1 eu-west-2
eu-west-3 eusc-de-east-1 il-central-1 me-central-1 me-south-1 me-west-1 mx-central-1 sa-east-1 sa-west-1 us-east-1
us-east-2 us-gov-east-1 us-gov-west-1 us-iso-east-1 us-iso-west-1 us-isob-east-1 us-isob-west-1 us-isof-east-1
us-isof-south-1 us-west-1 us-west-2`.split(/\s+/)

const GLOBAL = /^aws(-cn|-us-gov|-iso(-[a-z])?)?-global$/
const REGIONAL = /^([a-z]{2}(-gov|-iso[a-z]?)?|eusc-[a-z]{2})-(central|north|south|(north|south)?(east|west))-[1-9]\d?$/

/** What a region's field is, on a curated card and on a generated one. */
export const REGION_CONTROL = {
  kind: 'text',
  placeholder: 'eu-central-1',
  suggestions: AWS_REGIONS,
} satisfies Partial<CardField>

export const isKnownRegion = (name: string): boolean => AWS_REGIONS.includes(name) || GLOBAL.test(name)

/** Whether AWS could give a region this name. */
export const couldBeRegion = (name: string): boolean => isKnownRegion(name) || REGIONAL.test(name)

export const nearestRegion = (name: string): string => closest(name.toLowerCase(), AWS_REGIONS)
