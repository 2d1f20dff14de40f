import { config } from 'zod'

// The content security policy forbids the `new Function` with which zod would speed itself up.
config({ jitless: true })
