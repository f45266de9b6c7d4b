export const payloadOperations = {};
