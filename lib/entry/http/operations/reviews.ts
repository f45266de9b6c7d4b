export const reviewOperations = {};
