// What this tab of the browser remembers through a reload.

/** A browser may forbid its storage, or find it full. Then only a reload forgets. */
const sinceLoading = new Map<string, string>();

export function keep(key: string, value: string): void {
  sinceLoading.set(key, value);
  try {
    // Otherwise a full storage would keep the older value.
    sessionStorage.removeItem(`veclife ${key}`);
    sessionStorage.setItem(`veclife ${key}`, value);
  } catch (cause) {
    if (!(cause instanceof DOMException)) throw cause;
  }
}

export function recall(key: string): string | null {
  try {
    return sinceLoading.get(key) ?? sessionStorage.getItem(`veclife ${key}`);
  } catch (cause) {
    if (!(cause instanceof DOMException)) throw cause;
    return null;
  }
}
