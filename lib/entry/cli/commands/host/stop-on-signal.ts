/** Stops cleanly on Ctrl+C or SIGTERM. */
export function stopOnSignal(stop: () => Promise<void>): void {
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => void (stopping ??= stop().then(() => process.exit(0))));
  }
}
