/** A value that tells its listeners when it is set. */
export class Signal<T> {
  private readonly listeners: (() => void)[] = [];

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set value(value: T) {
    this.current = value;
    for (const listener of this.listeners) listener();
  }

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }
}

/** Calls `draw` now, and whenever one of the signals is set. */
export function watch(signals: Pick<Signal<unknown>, "listen">[], draw: () => void): void {
  for (const signal of signals) signal.listen(draw);
  draw();
}
