// Slow questions go to a worker, so that the page stays alive meanwhile.

import { startWorker } from "./embedded";
import { type Answer, type Question, type Reply, type Topic, unwrap } from "./questions";
import type { Job } from "./worker";

/** An `Engine` off the main thread. It takes one question at a time. */
export class BackgroundEngine {
  private readonly worker = startWorker();

  constructor(private readonly module: WebAssembly.Module) {}

  async ask<T extends Topic>(topic: T, question: Question<T>, file?: Blob): Promise<Answer<T>> {
    const reply = await new Promise<Reply<T> | { failure: string }>((resolve) => {
      this.worker.onmessage = (event: MessageEvent<Reply<T>>) => resolve(event.data);
      this.worker.onerror = () => resolve({ failure: "the browser did not start a worker" });
      this.worker.postMessage({ module: this.module, topic, question, file } satisfies Job<T>);
    });
    if ("failure" in reply) throw new Error(reply.failure);
    return unwrap(reply);
  }

  /** Frees the worker's memory. A question that is under way is never answered. */
  stop(): void {
    this.worker.terminate();
  }
}
