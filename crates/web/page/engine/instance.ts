// The other side of src/boundary.rs.

import { type Answer, type Question, type Reply, type Topic, unwrap } from "./questions";

interface Exports {
  memory: WebAssembly.Memory;
  veclife_buffer(length: number): number;
  veclife_answer(questionLength: number): number;
}

const MOST_BYTES_PER_CHARACTER = 3;
const IMPORTS = { page: { seconds: (): number => performance.now() / 1000 } };

/** One running copy of the Rust. */
export class Engine {
  private constructor(private readonly rust: Exports) {}

  static async start(module: WebAssembly.Module): Promise<Engine> {
    const instance = await WebAssembly.instantiate(module, IMPORTS);
    return new Engine(instance.exports as unknown as Exports);
  }

  /** Throws a `Refusal` for bad input. */
  ask<T extends Topic>(topic: T, question: Question<T>): Answer<T> {
    return unwrap(this.reply(topic, question));
  }

  reply<T extends Topic>(
    topic: T,
    question: Question<T>,
    file: Uint8Array = new Uint8Array(),
  ): Reply<T> {
    const json = JSON.stringify({ [topic]: question });
    const room = this.buffer(json.length * MOST_BYTES_PER_CHARACTER);
    const { written } = new TextEncoder().encodeInto(json, room);
    this.buffer(written + file.length).set(file, written);
    const reply = this.buffer(this.rust.veclife_answer(written));
    return JSON.parse(new TextDecoder().decode(reply)) as Reply<T>;
  }

  private buffer(length: number): Uint8Array {
    // The call may grow the memory, which replaces `memory.buffer`, so it comes first.
    const address = this.rust.veclife_buffer(length) >>> 0;
    return new Uint8Array(this.rust.memory.buffer, address, length);
  }
}
