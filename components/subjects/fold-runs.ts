/** An item to show, or a run of items that one row stands for. `index` is the first one's. */
export type Folded<Item> = { index: number } & ({ item: Item; folded?: undefined } | { folded: Item[] });

/** Folds each run of items that `isShown` leaves out, unless it is shorter than `minimum` or was opened. */
export function foldRuns<Item>(
  items: readonly Item[],
  isShown: (item: Item, index: number) => boolean,
  { opened, minimum = 1 }: { opened: ReadonlySet<number>; minimum?: number },
): Folded<Item>[] {
  const runs: Folded<Item>[] = [];
  items.forEach((item, index) => {
    const last = runs.at(-1);
    if (isShown(item, index)) runs.push({ index, item });
    else if (last?.folded) last.folded.push(item);
    else runs.push({ index, folded: [item] });
  });
  return runs.flatMap((run): Folded<Item>[] =>
    run.folded && (run.folded.length < minimum || opened.has(run.index))
      ? run.folded.map((item, offset) => ({ index: run.index + offset, item }))
      : [run],
  );
}
