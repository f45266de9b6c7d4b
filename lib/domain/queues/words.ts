export const DEAD_LETTER_STATES = {
  routed: 'Routed',
  none: 'No dead-letter exchange',
  unrouted: 'Reaches no queue',
};

/** The exchange with no name is the default one. */
export function exchangeName(name: string): string {
  return name === '' ? 'amq.default' : name;
}
