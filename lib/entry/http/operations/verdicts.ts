export const verdictOperations = {};
