// The sections, used as a reader uses them. files.test.ts has the reader's own file.

import assert from "node:assert/strict";

import { MISTAKES } from "../../build/mistakes";
import { read, REPOSITORY } from "../../build/paths";
import { FIRST_FIELD } from "../../page/lesson";
import { CURES } from "../cures";
import {
  assertAccessible,
  at,
  drag,
  follow,
  IS_FIREFOX,
  PHONE,
  press,
  scenario,
  text,
  values,
} from "./scenario";

async function readout(page) {
  return [await text(page, "#problem", "generation"), await text(page, "#problem", "population")];
}

scenario("the second example ends with 4 alive, and Back undoes a step", {}, async (page) => {
  await press(page, "#problem", "example-2");
  const step = page.locator("#problem").getByRole("button", { name: "Step" });
  await step.press("Enter");
  const afterOne = await values(page, ".view");
  await step.click({ clickCount: 11 });
  assert.deepEqual(await readout(page), ["12", "4"]);
  await page.locator("#problem").getByRole("button", { name: "Back" }).click({ clickCount: 11 });
  assert.deepEqual(await readout(page), ["1", "5"]);
  assert.deepEqual(await values(page, ".view"), afterOne);

  await press(page, "#problem", "Play");
  await page.locator('#problem [data-text="generation"]', { hasText: /^[3-9]$/ }).waitFor();
  await press(page, "#problem", "Pause");
  await press(page, "#problem", "Restart");
  assert.deepEqual(await readout(page), ["0", "5"]);
});

scenario("a drag draws a line, and a drawing survives going forth and back", {}, async (page) => {
  const field = page.locator("#problem .field");
  await press(page, "#problem", "Clear the field");
  await press(page, "#problem", "Step");
  await drag(field, [2, 1], [2, 5]);
  assert.equal((await values(page, ".padded"))[3], "0011111000");
  await press(page, "#problem", "Step");
  assert.deepEqual(await readout(page), ["2", "9"]);
  await press(page, "#problem", "Back");
  assert.deepEqual(await readout(page), ["1", "5"]);
  await press(page, "#problem", "Back");
  assert.deepEqual(await readout(page), ["0", "0"]);
});

scenario("every demo loads, and a large one is explained in part", {}, async (page) => {
  for (const demo of await page.locator(".demos button").all()) await demo.click();
  assert.equal(await text(page, "#problem", "size"), "600×600");
  assert.match(await text(page, ".windows", "part"), /^Your field is 600×600\. These are rows/);
  assert.equal((await values(page, ".view")).length, 8);
});

scenario("pointing at a slice lights its twin, its window and its term", {}, async (page) => {
  const [numpy, rust] = [0, 1].map((side) => page.locator(".windows .slices").nth(side));
  const corners = [0, 1, 2]
    .flatMap((row) => [0, 1, 2].map((column) => [row, column]))
    .toSpliced(4, 1);
  const padded = await values(page, ".padded");
  for (const [index, [row, column]] of corners.entries()) {
    const slice = (index % 2 ? rust : numpy).locator("button").nth(index);
    await (index < 4 ? slice.hover() : slice.focus());
    const [inNumpy, inRust, term] = await page.locator(".windows .lit").allTextContents();
    assert.equal(
      inRust.replace(/.*s!\[(.*)\].*/, "$1").replaceAll("..", ":"),
      inNumpy.replace(/.*\[(.*)\]/, "$1"),
    );
    assert.equal(term.at(-1), padded[4 + row][2 + column]);
    const seen = padded.slice(row, row + 6).map((digits) => digits.slice(column, column + 8));
    assert.deepEqual(await values(page, ".view"), seen);
    assert.deepEqual(await values(page, ".views .lit .grid"), seen);

    const [whole, window] = await Promise.all(
      [".padded", ".padded .window"].map((part) => page.locator(part).boundingBox()),
    );
    const cells = (pixels) => Math.round(pixels / (whole.width / 10));
    assert.deepEqual(
      [window.y - whole.y, window.x - whole.x, window.height, window.width].map(cells),
      [row, column, 6, 8],
    );
  }
});

scenario(
  "a finger edits the field, and follows a cell to the rule",
  { ...PHONE, chromiumOnly: "taps" },
  async (page) => {
    await page.locator(".slices button").nth(12).tap();
    assert.equal(await text(page, ".windows", "direction"), "east");
    await page.locator(".view").tap(await at(page.locator(".view"), [2, 3]));
    assert.match(await text(page, ".sum", "sum"), /= 3$/);
    assert.match(await text(page, ".rule", "fate"), /\[2,.3\] is alive and has 3 .* will be alive/);

    await page.locator(".padded").tap(await at(page.locator(".padded"), [3, 5]));
    assert.equal(await text(page, ".windows", "east"), "1");
    assert.match(await text(page, ".rule", "fate"), /has 4 .* will be dead/);
    assert.equal(await text(page, "#problem", "population"), "10");

    await page.locator(".padded").tap(await at(page.locator(".padded"), [0, 4]));
    assert.equal((await values(page, ".padded"))[0], "0000000000", "the border stays dead");
    const next = await values(page, ".next");
    await press(page, ".rule", "Make this the field");
    assert.deepEqual(await values(page, "#two-bits .panels > .codes").then(bitZero), next);
  },
);

const bitZero = (rows) => rows.map((row) => row.replaceAll("2", "0").replaceAll("3", "1"));

scenario("the keyboard alone reaches every control, draws and follows", {}, async (page) => {
  await page.evaluate(
    "addEventListener('focusin', ({ target }) => target.classList.add('reached'))",
  );
  const controls = page
    .locator("a, button, input, summary, [role=application]")
    .filter({ visible: true });
  for (let left = await controls.count(); left > 0; left--) await page.keyboard.press("Tab");
  assert.deepEqual(await controls.and(page.locator(":not(.reached)")).allTextContents(), []);

  await page.locator("#problem .field").focus();
  for (const key of ["ArrowUp", "ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  assert.equal((await values(page, ".padded"))[2], "0011000110");
  await page.locator(".view").focus();
  for (let left = 8; left > 0; left--)
    for (const key of ["ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  assert.match(await text(page, ".windows", "cell"), /\[0,.0\]/);
});

scenario(
  "on `padded`, the keyboard stays on the field and counts as the field does",
  {},
  async (page) => {
    const said = async (...keys) => {
      for (const key of keys) await page.locator(".padded").press(key);
      return (await page.locator("#announcer").textContent()).replace(/\s/g, " ");
    };
    assert.equal(await said("Space"), "[0, 0] alive");
    assert.equal(await said("ArrowUp", "ArrowLeft"), "[0, 0] alive");
    assert.equal(await said("ArrowDown", "ArrowRight", "ArrowRight"), "[1, 2] alive");
    await follow(page, "#eight-slices?blank=600-600&part=104-206");
    assert.equal(await said("Space"), "[101, 202] alive");
  },
);

scenario(
  "a stroke on the largest field paints once for each move",
  { hash: "#problem?blank=600-600" },
  async (page) => {
    const field = page.locator("#problem .field");
    await field.evaluate((board) => {
      const context = board.querySelector("canvas").getContext("2d");
      const paint = context.putImageData.bind(context);
      board.paints = 0;
      context.putImageData = (...all) => (board.paints++, paint(...all));
    });
    await drag(field, [50, 50], [550, 550]);
    const black = await field.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, 600, 600);
      return data.filter((byte, index) => index % 4 === 3 && byte === 255).length;
    });
    assert.ok(black > 490);
    assert.equal(await text(page, "#problem", "population"), String(black));
    assert.ok((await field.evaluate((board) => board.paints)) < 10);
  },
);

scenario("the slider lines the three slices of a row up", {}, async (page) => {
  const starts = () =>
    page
      .locator(".strip:is(.west, .own, .east) .grid")
      .evaluateAll((grids) => grids.map((grid) => grid.getBoundingClientRect().x));
  const [west, own, east] = await starts();
  assert.ok(west < own && own < east);
  await page.locator(".one-row input").press("End");
  assert.deepEqual(await starts(), [own, own, own]);
});

scenario("the code on the page is the code in the source files", {}, async (page) => {
  const squeezed = (code) => code.replace(/\/\/.*|""".*"""/g, "").replace(/\s/g, "");
  const folders = { "life.py": "notebooks", "field.rs": "src", "slices.rs": "src" };
  const listings = await page.locator("#eight-slices .listing").all();
  assert.equal(listings.length, 10);
  for (const listing of listings) {
    const file = (await listing.locator("p").textContent()).split(" ")[1];
    const shown = squeezed((await listing.locator("pre").allTextContents()).join(""));
    assert.ok(
      shown.length > 50 && squeezed(read(REPOSITORY, folders[file], file)).includes(shown),
      shown,
    );
  }
});

scenario("a typed slice shows its cells, its Rust and the difference", {}, async (page) => {
  const [box, notes] = [page.getByLabel("numpy slice"), page.locator(".free .notes")];
  await box.fill("4:1:-1, 2:5");
  assert.equal(await text(page, ".free", "rust"), "padded.slice(s![2..5;-1, 2..5])");
  assert.deepEqual(await values(page, ".free .result"), ["111", "001", "010"]);
  assert.equal(await page.locator(".free .selected").count(), 9);
  assert.match(
    await notes.textContent(),
    /s!\[4\.\.1;-1, 2\.\.5\] would select nothing.*negative step/,
  );
  await press(page, ".free", "out of range");
  assert.match(await notes.textContent(), /would panic.*100 is out of range/);
  await box.fill("<b>");
  assert.match(await notes.textContent(), /^error: column 1: found "<"/);
  await assertAccessible(page);
});

scenario("every challenge is solved by its solution, and not before", {}, async (page) => {
  const [box, verdict] = [page.getByLabel("Your answer"), page.locator(".challenges .verdict")];
  await page.locator(".challenges .hint summary").click();
  await page.locator(".challenges .ghost").nth(47).waitFor();
  const count = await page.locator(".challenges .numbers button").count();
  for (let left = count; left > 0; left--) {
    await box.fill(":, :");
    assert.match(await verdict.textContent(), /^Not yet/);
    await box.fill(await text(page, ".challenges", "solution"));
    assert.equal(await verdict.textContent(), "Solved.");
    await box.press("Enter");
  }
  assert.equal(await page.locator(".challenges .numbers .solved").count(), count);
});

scenario("a slice challenge shows its result, and says why one is wrong", {}, async (page) => {
  const box = page.getByLabel("Your answer");
  const verdict = async (answer) => {
    await box.fill(answer);
    return page.locator(".challenges .verdict").textContent();
  };
  assert.match(await verdict("None, 1:-1, 1:-1"), /extra axis.*\(1, 6, 8\).*should be \(6, 8\)/);
  await press(page, ".challenges", "4");
  assert.match(await verdict("-2, 1:-1, None"), /extra axis/);
  assert.equal(await verdict("-2:-1, 1:-1"), "Solved.");
  await press(page, ".challenges", "6");
  assert.match(
    await verdict("7:-1:-1"),
    /-1 counts from the end, so it means row 7.*leave the stop out/,
  );
  assert.doesNotMatch(await verdict("-20::-1"), /row -/);
  assert.equal(await verdict("-2:0:-1, 1:-1"), "Solved.");
  assert.deepEqual(await values(page, ".challenges .result"), FIRST_FIELD.toReversed());
});

scenario(
  "section 3 slices the reader's field",
  { hash: "#problem?field=110-001" },
  async (page) => {
    await page.getByLabel("numpy slice").fill("1:h+1, 1:w+1");
    assert.deepEqual(await values(page, ".free .result"), ["110", "001"]);
    assert.deepEqual([await text(page, ".free", "h"), await text(page, ".free", "w")], ["2", "3"]);
  },
);

scenario("a cell of a result lights its sources, in a sum too", {}, async (page) => {
  const [a, b, result] = [0, 1, 2].map((at) => page.locator(".operation .arrays .grid").nth(at));
  const lit = (grid) =>
    grid.locator(".used:not(.stretched)").evaluateAll((all) => all.map((it) => it.dataset.value));
  await result.hover(await at(result, [1, 2]));
  assert.equal(await text(page, ".operation", "cell"), "2 + 30 = 32");
  assert.deepEqual([await lit(a), await lit(b), await lit(result)], [["2"], ["30"], ["32"]]);
  assert.equal(await a.locator(".stretched").count(), 9);
  assert.match(await text(page, ".operation", "size"), /12 values.* 96 bytes/);

  await press(page, ".operation", "no fit");
  assert.match(await text(page, ".operation", "numpy-error"), /shapes \(3,4\) \(3,\)/);
  assert.match(await text(page, ".operation", "rust-error"), /IncompatibleShape/);
  await press(page, ".operation", "sum along axis 1");
  await press(page, ".operation", "keepdims=True");
  assert.equal(await text(page, ".operation", "cell"), "9 + 10 + 11 + 12 = 42");
  assert.match(await page.locator(".operation .arrays").textContent(), /result \(3,.1\)/);
  await press(page, ".operation", "all pairs of many");
  assert.match(await text(page, ".operation", "size"), /\(80 GB\).*up to 24 rows and 12 columns/);
  await page.getByLabel("The shape of a").fill("<b>");
  assert.match(await text(page, ".operation", "cell"), /^error: the shape of a: found "<b>"/);
  await assertAccessible(page);
});

scenario("shapes are drawn up to the limit that the page names", {}, async (page) => {
  const cells = async (a, b) => {
    await page.getByLabel("The shape of a").fill(a);
    await page.getByLabel("The shape of b").fill(b);
    return page.locator(".operation .arrays .panel:last-child:not([hidden]) .cells i").count();
  };
  const drawn = { "7": 7, "6,8": 48, "8,10": 80, "1,1,1,1": 1, "": 1, "2,3,4,12": 288 };
  for (const [a, count] of Object.entries(drawn)) assert.equal(await cells(a, ""), count, a);
  for (const [a, b] of [
    ["13", "1"],
    ["5,5,1", "1"],
    ["13", "2"],
  ]) {
    assert.equal(await cells(a, b), 0);
    assert.match(await text(page, ".operation", "size"), /up to 24 rows and 12 columns/);
  }
});

scenario("a sum shows which axis is gone", { hash: "#shapes?a=2,3,4&sum=1" }, async (page) => {
  const result = () => page.locator(".operation .axes tr:last-child td").allTextContents();
  assert.deepEqual(await result(), ["2", "gone", "4"]);
  await press(page, ".operation", "keepdims=True");
  assert.deepEqual(await result(), ["2", "1", "4"]);
  await page.getByLabel("The shape of a").fill("");
  assert.match(await text(page, ".operation", "cell"), /scalar, so it has no axis/);
});

scenario("an arrow key moves on from the cell that is lit", {}, async (page) => {
  const [a, result] = [0, 2].map((at) => page.locator(".operation .arrays .grid").nth(at));
  assert.equal(await text(page, ".operation", "cell"), "3 + 10 = 13");
  await result.press("ArrowRight");
  assert.equal(await text(page, ".operation", "cell"), "3 + 20 = 23");
  await a.press("ArrowUp");
  assert.equal(await text(page, ".operation", "cell"), "2 + 20 = 22");

  await follow(page, "#two-bits?step=49");
  await page.locator("#two-bits .panels > .codes").press("ArrowLeft");
  assert.match(await text(page, "#two-bits", "says"), /^Cell \[5,.6\]/);
});

scenario(
  "the row sums are drawn, and a wrong shape shows which one a row meets",
  { hash: "#shapes?shapes-challenge=2" },
  async (page) => {
    const tried = async (answer) => {
      await page.getByLabel("Your shape").fill(answer);
      return [
        await page.locator(".puzzles .verdict").textContent(),
        await text(page, ".puzzles", "cell"),
      ];
    };
    assert.deepEqual(await tried("3,"), [
      "Not yet: the result has the right shape, but the 7 in a meets 6, and it should meet 24.",
      "7 + 6 = 13",
    ]);
    assert.match((await tried("1, 3, 1"))[0], /shape \(1, 3, 3\), and it should have \(3, 3\)/);
    assert.deepEqual(await tried("4,"), [
      "Not yet: b must hold 3 values, and this shape holds 4.",
      "",
    ]);
    assert.deepEqual(await tried("3, 1"), ["Solved.", "7 + 24 = 31"]);
  },
);

scenario("each challenge about shapes is solved by its solution", {}, async (page) => {
  const [box, verdict] = [page.getByLabel("Your shape"), page.locator(".puzzles .verdict")];
  for (const trap of ["3,", "3,", "2, 4", "4,", "3, 2"]) {
    await box.fill(trap);
    assert.match(await verdict.textContent(), /^Not yet/);
    await box.fill(await text(page, ".puzzles", "solution"));
    assert.equal(await verdict.textContent(), "Solved.");
    await box.press("Enter");
  }
  assert.equal(await page.locator(".puzzles .numbers button:not(.solved)").count(), 0);
});

scenario(
  "a part of a large field says what it hides",
  { hash: "#two-bits?demo=gosper-gun" },
  async (page) => {
    const board = "#two-bits .panels > .codes";
    let hidden = 0;
    for (let step = 1; step <= 96; step++) {
      await page.locator("#two-bits input").fill(String(step));
      const says = await text(page, "#two-bits", "says");
      const [, all, outside = 0] = /has (\d) live neighbours?(?: \((\d) outside)?/.exec(says);
      const rows = bitZero(await values(page, board));
      const [row, column] = [Math.floor((step - 1) / 12), (step - 1) % 12];
      const near = (line, middle) => line.slice(Math.max(0, middle - 1), middle + 2);
      const block = near(rows, row)
        .map((digits) => near(digits, column))
        .join("");
      assert.equal(all - outside, block.replaceAll("0", "").length - rows[row][column], says);
      assert.equal(await page.locator(`${board} .ahead`).count(), 96 - step);
      hidden += Number(outside);
    }
    assert.ok(hidden > 0);
  },
);

scenario(
  "section 2 can look for a glider that has left",
  { hash: "#eight-slices?demo=glider&generation=60&part=0-0" },
  async (page) => {
    const alive = async () => (await values(page, ".padded")).join("").replaceAll("0", "").length;
    assert.equal(await alive(), 0);
    await press(page, ".windows", "Down");
    assert.match(await text(page, ".windows", "part"), /rows 4 to 11/);
    await press(page, ".windows", "Find live cells");
    assert.equal(await alive(), 5);
  },
);

scenario("the two-bit pass keeps bit 0, and its shift gives the next field", {}, async (page) => {
  const [board, slider] = ["#two-bits .panels > .codes", page.locator("#two-bits input")];
  await press(page, "#two-bits", "Restart");
  assert.deepEqual(await values(page, board), FIRST_FIELD);
  await page.locator(board).click(await at(page.locator(board), [2, 1]));
  assert.deepEqual((await values(page, board)).slice(0, 3), ["00000033", "00100033", "02010000"]);
  assert.match(
    await text(page, "#two-bits", "says"),
    /dead and has 3 live neighbours, so it is born/,
  );
  assert.match(await page.locator(".legend .lit").textContent(), /is born/);
  await slider.fill("48");
  assert.deepEqual(bitZero(await values(page, board)), FIRST_FIELD);
  await press(page, "#two-bits", "Step");
  assert.deepEqual(await values(page, board), await values(page, ".next"));
  assert.equal(await page.locator(`${board} .ahead`).count(), 0);
});

scenario(
  "every mistake gives a wrong count, and just its wrong cells are marked",
  {},
  async (page) => {
    const names = await page.locator(".names button").all();
    assert.ok(names.length >= 8);
    for (const name of names) {
      await name.click();
      const [right, wrong] = await Promise.all(
        [".right-field", ".wrong-field"].map(async (grid) => (await values(page, grid)).join("")),
      );
      const marks = await page
        .locator(".wrong-field .cells i")
        .evaluateAll((cells) => cells.map((cell) => cell.className));
      assert.deepEqual(
        marks,
        [...right].map((value, index) =>
          value === wrong[index] ? "" : ["extra", "missing"][value],
        ),
      );
      const code = page.locator("#mistakes [data-mistake]").filter({ visible: true });
      for (const { right, wrong } of MISTAKES[await name.textContent()]) {
        const shown = (await code.textContent()).replace(/\s/g, "");
        for (const line of [right, wrong]) assert.ok(shown.includes(line.replace(/\s/g, "")), line);
      }
      const cure = await text(page, "#mistakes", "cure");
      for (const { words } of CURES[await name.textContent()])
        assert.ok(cure.includes(words), words);
      const refusals = await code.locator("[title*=refuses]").count();
      assert.equal(refusals, (await name.textContent()) === "bool-sum" ? 1 : 0);
      await page.locator("#mistakes input").press("End");
      assert.notEqual(
        await text(page, "#mistakes", "right"),
        await text(page, "#mistakes", "wrong"),
      );
    }
    await press(page, "#mistakes", "u8-total");
    await press(page, "#mistakes", "on your field");
    assert.match(await text(page, "#mistakes", "says"), /This field hides the mistake/);
  },
);

for (const [reducedMotion, button] of [
  ["reduce", "Play"],
  ["no-preference", "Pause"],
]) {
  scenario(
    `with motion set to ${reducedMotion}, a chosen mistake offers ${button}`,
    { reducedMotion, chromiumOnly: reducedMotion !== "reduce" && "a change of preferences" },
    async (page) => {
      await press(page, "#mistakes", "roll");
      assert.equal(await page.locator("#mistakes .primary").textContent(), button);
      const sliding = await page
        .locator(".padded .window")
        .evaluate((window) => getComputedStyle(window).transitionDuration);
      assert.equal(sliding === "0s", reducedMotion === "reduce");
    },
  );
}

scenario("the race times every method in both builds, in workers", {}, async (page) => {
  const shown = () => page.locator("#race").innerText();
  assert.doesNotMatch(await shown(), /compiler/, "nothing gives the answer away");
  // A stop shows at once, even if the workers have not begun.
  const stopped = await page.locator("#race .start").evaluate((start) => {
    start.click();
    start.click();
    return start.parentElement.textContent;
  });
  assert.match(stopped, /Run it again\s*Stopped/);
  await press(page, "#race", "Run it again");
  await page.getByText("Round 1").waitFor({ timeout: 120_000 });
  assert.ok(IS_FIREFOX || page.workers().length >= 2);
  await press(page, "#race", "Stop");
  assert.match(await text(page, "#race", "status"), /^Stopped/);
  assert.deepEqual(new Set(await page.locator(".lap b").allTextContents()), new Set("?"));
  await press(page, "#race", "Run it again");
  await page.getByText(/^Done\. Every run ended with [\d,]+ alive/).waitFor({ timeout: 240_000 });
  assert.match(await shown(), /the compiler has vectorised/);
  const times = await page.locator(".lap b").allTextContents();
  assert.ok(times.length >= 14);
  for (const time of times) assert.match(time, /^[\d,.]+ ms$/);
  await assertAccessible(page);
});

scenario("the closing steps start with the manual's commands for the wheel", {}, async (page) => {
  const commands = await page.locator(".commands").first().textContent();
  assert.match(commands, /^python -m pip install FILE.whl/);
  assert.ok(read(REPOSITORY, "docs/cells.md").includes(`sh\n${commands}\n`));
});
