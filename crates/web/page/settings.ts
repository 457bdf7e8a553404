// The reader's choices, each as a piece of text that goes into the address under its name.

import type { Engine } from "./engine/instance";
import type { Catalogue } from "./engine/questions";
import { Signal } from "./signal";

export class Setting extends Signal<string> {
  constructor(
    readonly initial: string,
    readonly allowed: "text" | "number" | { what: string; names: string[] } = "text",
  ) {
    super(initial);
  }
}

/** A set of challenges: the number of the open one, counted from 1, and the reader's answers. */
export interface Quiz {
  open: Setting;
  answers: Setting[];
}

export class Settings {
  /** By name. A choice comes after those whose change resets it. */
  readonly all = new Map<string, Setting>();
  readonly view: Setting;
  /** How far the three slices of one row are lined up, in per cent. */
  readonly linedUp = this.add("lined-up", "0", "number");
  readonly mask = this.choice("mask", "a mask", ["three", "two"]);
  readonly slice = this.add("slice", ":-2, 1:-1");
  readonly slices: Quiz;
  readonly a = this.add("a", "3, 1");
  readonly b = this.add("b", "4,");
  readonly sum = this.choice("sum", "an axis", ["none", "0", "1", "2"]);
  readonly keepdims = this.choice("keepdims", "a truth value", ["False", "True"]);
  readonly shapes: Quiz;
  /** How far the two-bit pass is. If it is empty, the pass is at the followed cell. */
  readonly step = this.add("step", "", "number");
  readonly mistake: Setting;
  readonly on = this.choice("on", "a place for the mistake", ["example", "field"]);
  /** The mistake's generation. If it is empty, it is the first in which the mistake shows. */
  readonly frame: Setting;

  constructor(engine: Engine, catalogue: Catalogue) {
    const { views } = engine.ask("explain", { cells: ["0"], centre: null });
    const directions = views.map(({ direction }) => direction);
    const mistakes = catalogue.mistakes.map(({ name }) => name);
    this.view = this.add("view", "north", { what: "a direction", names: directions });
    this.slices = this.quiz("slices", catalogue.challenges);
    this.shapes = this.quiz("shapes", catalogue.shapeChallenges);
    this.mistake = this.choice("mistake", "a mistake", mistakes);
    this.frame = this.add("frame", "", "number");
  }

  private add(name: string, initial: string, allowed?: Setting["allowed"]): Setting {
    const setting = new Setting(initial, allowed);
    this.all.set(name, setting);
    return setting;
  }

  private choice(name: string, what: string, names: string[]): Setting {
    return this.add(name, names[0] ?? "", { what, names });
  }

  private quiz(name: string, challenges: unknown[]): Quiz {
    const numbers = challenges.map((_, index) => String(index + 1));
    return {
      open: this.choice(`${name}-challenge`, "a challenge", numbers),
      answers: numbers.map((number) => this.add(`${name}-answer-${number}`, "")),
    };
  }
}
