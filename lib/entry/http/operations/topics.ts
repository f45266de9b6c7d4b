export const topicOperations = {};
