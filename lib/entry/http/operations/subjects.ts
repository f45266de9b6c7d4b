export const subjectOperations = {};
