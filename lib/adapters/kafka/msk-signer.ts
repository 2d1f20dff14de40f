import { generateAuthToken, generateAuthTokenFromRole } from 'aws-msk-iam-sasl-signer-js'

/** The package is CommonJS: imported dynamically itself, it would lose its named exports in the bundle. */
export const signer = { generateAuthToken, generateAuthTokenFromRole }
