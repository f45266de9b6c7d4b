/** A schema's text, and each reference's. */
export const MAX_SCHEMA_BYTES = 5 * 1024 * 1024;

/** Types nested in types. */
export const MAX_SCHEMA_DEPTH = 200;
