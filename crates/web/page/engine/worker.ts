// Runs in a worker. Answers each message with one reply.

import { Engine } from "./instance";
import type { Question, Reply, Topic } from "./questions";

export interface Job<T extends Topic = Topic> {
  module: WebAssembly.Module;
  topic: T;
  question: Question<T>;
  file: Blob | undefined;
}

let engine: Engine | undefined;

async function work({ module, topic, question, file }: Job): Promise<Reply<Topic>> {
  engine ??= await Engine.start(module);
  return engine.reply(topic, question, file && new Uint8Array(await file.arrayBuffer()));
}

addEventListener("message", (event: MessageEvent<Job>) => {
  work(event.data).then(
    (reply) => postMessage(reply),
    (cause: unknown) => postMessage({ failure: String(cause) }),
  );
});
