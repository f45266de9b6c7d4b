/** Claims nested deeper than this wait in a queue, so that no chain of references can overflow the stack. */
const MAX_NESTING = 48;

interface Claim {
  check: () => boolean;
  holds: boolean;
  isWaiting: boolean;
  /** The claims that were checked on the strength of this one. */
  dependents: Claim[];
}

/**
 * Decides claims that may rest on one another, even in circles, and remembers each answer. A claim is taken to hold
 * until its check fails, and then those that rested on it are checked again. So a check must never pass because
 * another claim fails.
 */
export class Proofs {
  private readonly claims = new Map<string, Claim>();
  private readonly waiting: Claim[] = [];
  private readonly open: Claim[] = [];

  get size(): number {
    return this.claims.size;
  }

  /** The answer is final unless this is called from within a check. */
  holds(key: string, check: () => boolean): boolean {
    const asker = this.open.at(-1);
    let claim = this.claims.get(key);
    if (!claim) {
      this.claims.set(key, (claim = { check, holds: true, isWaiting: false, dependents: [] }));
      if (this.open.length < MAX_NESTING) this.run(claim);
      else this.postpone(claim);
    }
    if (!asker) this.settle();
    else if (claim.holds) claim.dependents.push(asker);
    return claim.holds;
  }

  private settle(): void {
    if (this.waiting.length === 0) return;
    for (const claim of this.waiting) {
      claim.isWaiting = false;
      this.run(claim);
    }
    this.waiting.length = 0;
  }

  private run(claim: Claim): void {
    if (!claim.holds) return;
    this.open.push(claim);
    claim.holds = claim.check();
    this.open.pop();
    if (!claim.holds) for (const dependent of claim.dependents) this.postpone(dependent);
  }

  private postpone(claim: Claim): void {
    if (claim.isWaiting) return;
    claim.isWaiting = true;
    this.waiting.push(claim);
  }
}
