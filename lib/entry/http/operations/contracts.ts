export const contractOperations = {};
