/** Whether each of `few` can have a partner of its own among `many`. Lists in the same order take linear time. */
export function canPairEach<Item>(
  few: readonly Item[],
  many: readonly Item[],
  fits: (one: Item, other: Item) => boolean,
): boolean {
  if (few.every((one, index) => fits(one, many[index] ?? one))) return true;

  const partnerOf = new Map<Item, Item>();
  const ownerOf = new Map<Item, Item>();
  const free = new Set(many);

  return few.every((start) => {
    // A breadth-first search for a chain of swaps that ends at a free partner.
    const wantedBy = new Map<Item, Item>();
    const seekers = [start];
    for (const seeker of seekers) {
      for (const partner of free) {
        if (!fits(seeker, partner)) continue;
        free.delete(partner);
        wantedBy.set(partner, seeker);
        for (let taken: Item | undefined = partner; taken !== undefined;) {
          const taker: Item = wantedBy.get(taken) ?? start;
          const released = partnerOf.get(taker);
          partnerOf.set(taker, taken);
          ownerOf.set(taken, taker);
          taken = released;
        }
        return true;
      }
      for (const [partner, owner] of ownerOf) {
        if (wantedBy.has(partner) || !fits(seeker, partner)) continue;
        wantedBy.set(partner, seeker);
        seekers.push(owner);
      }
    }
    return false;
  });
}
