type Destroy = (handle: bigint) => number;

const collector = new FinalizationRegistry<() => void>((destroy) => destroy());

/** Holds memory of the library's. Dispose of it, or declare it with `using`, since the collector may come late. */
export abstract class Owned implements Disposable {
  readonly #destroy: Destroy;
  #isDisposed = false;

  protected constructor(
    /** For the raw calls. */
    readonly handle: bigint,
    destroy: Destroy,
  ) {
    this.#destroy = destroy;
    collector.register(this, destroy.bind(undefined, handle), this);
  }

  /** Frees it now. Any later call on it fails, but for this one. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    collector.unregister(this);
    this.#destroy(this.handle);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Some of a world's calls. It keeps the world from being collected. */
export abstract class OfWorld {
  /** @internal */
  constructor(protected readonly owner: { handle: bigint }) {}

  protected get world(): bigint {
    return this.owner.handle;
  }
}
