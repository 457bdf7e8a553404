// The address is a picture of the page, so a link, a reload and Back lose nothing.

import assert from "node:assert/strict";
import { test } from "node:test";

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
  withPage,
} from "./scenario";

async function share(page, section) {
  await page.locator(`${section} .share`).click();
  await page.locator("#notice .news").waitFor();
  return new URL(page.url()).hash;
}

/** All that a part of the page shows, but for whether there is something to undo. */
async function snapshot(page, selector) {
  return (await page.locator(selector).ariaSnapshot()).replaceAll('"Undo" [disabled]', '"Undo"');
}

test("a link opens the same field, cell and view at its figure", async () => {
  const permissions = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
  let hash, shown;
  await withPage({ permissions }, async (page) => {
    await press(page, "#problem", "example-2");
    await page.locator(".padded").click(await at(page.locator(".padded"), [1, 1]));
    await page.locator(".view").click(await at(page.locator(".view"), [3, 1]));
    await page.locator(".terms button").last().click();
    // On its way to the button, the pointer passes another view.
    await page.locator(".slices button").first().hover();
    await page.locator("#eight-slices h2").hover();
    shown = await snapshot(page, ".windows");
    hash = await share(page, "#eight-slices");
    if (!IS_FIREFOX)
      assert.equal(await page.evaluate("navigator.clipboard.readText()"), page.url());
  });
  assert.equal(hash, "#eight-slices?field=10000-00100-00010-01110-00000&cell=3-1&view=south-east");
  await withPage({ hash }, async (page) => {
    assert.equal(await snapshot(page, ".windows"), shown);
    const { y } = await page.locator(".windows").boundingBox();
    assert.ok(y > 30 && y < 100, `the figure is at ${y}`);
    await page.getByRole("link", { name: "Mistakes" }).click();
    assert.equal(await text(page, "#problem", "population"), "6", "the contents keep the field");
  });
});

test("fields of every shape, demos, slices and mistakes go into a link and come back", () =>
  withPage({}, async (page) => {
    const largest = Array(64).fill("01".repeat(32)).join("-");
    const links = [
      ...["0", "1", "0110", "0-1-1", "00-00", "10-01", largest].map(
        (field) => `#problem?field=${field}`,
      ),
      "#two-bits?demo=acorn&cell=88-150",
      "#problem?blank=100-70&drawn=0-5-5_0-5-6_0-5-7_3-9-9&generation=4&part=6-6",
      "#slices-to-try?demo=block&slice=1%3Ah%2B1%2C+%3A%3A-1",
      "#shapes?demo=block&slice=3&a=2%2C3&sum=1&keepdims=True&shapes-challenge=2",
      "#eight-slices?demo=block&lined-up=50&mask=two",
      "#mistakes?demo=glider&mistake=unmasked&on=field",
    ];
    for (const link of links) {
      await follow(page, link);
      assert.ok((await share(page, link.split("?")[0])).startsWith(link.split("&")[0]));
      const found = new URLSearchParams(page.url().split("?")[1]);
      for (const [key, value] of new URLSearchParams(link.split("?")[1])) {
        assert.equal(found.get(key), value, link);
      }
    }
    assert.equal((await values(page, ".wrong-field")).length, 32);
    await share(page, "#own-file");
    assert.match(await page.locator("#notice").textContent(), /not hold this section’s file/);
  }));

test("a bad link gets a clear error, and changes nothing", () =>
  withPage({ hash: "#problem?field=012" }, async (page) => {
    const notice = page.locator("#notice p");
    assert.match(
      await notice.textContent(),
      /^error: the link: field: line 1, column 3: found "2"/,
    );
    const refusals = {
      "#problem?field=010-01": /field: line 2, column 1: found a row of 2 cells/,
      "#problem?field=": /field: .*empty/,
      [`#problem?field=${"1".repeat(5000)}`]: /past the limit of 4096 cells/,
      [`#problem?field=${"1".repeat(500_000)}`]: /past the limit of 100000$/,
      "#problem?field=11&cell=0-2": /cell: found "0-2", expected ROW-COLUMN inside the 1×2 field/,
      "#problem?field=11&view=up": /view: "up" is not a direction/,
      "#problem?field=11&field=1": /found field twice/,
      "#problem?field=11&demo=block": /both a field and a demo/,
      "#problem?demo=<i>x": /demo: "<i>x" is not a demo: expected example-1/,
      "#problem?feild=1": /"feild" is not a part of a link/,
      "#problem?blank=601-1": /blank: found "601-1", expected HEIGHT-WIDTH up to 600×600/,
      "#problem?field=11&drawn=0-1-0": /drawn: found "1-0", expected ROW-COLUMN inside/,
      "#problem?generation=1e9": /generation: found "1e9", expected a whole number up to/,
      "#nowhere%": /"nowhere%" is not a section/,
    };
    for (const [link, message] of Object.entries(refusals)) {
      await follow(page, link);
      assert.match(await notice.textContent(), message);
      assert.equal(await text(page, "#problem", "population"), "9");
    }
    await assertAccessible(page);
    await press(page, "#notice", "Close");
    await press(page, "#problem", "Step");
    assert.equal(await text(page, "#problem", "generation"), "1");
  }));

async function reload(page) {
  await page.reload();
  await page.waitForSelector("body.ready");
}

async function draw(page, cell) {
  const field = page.locator("#problem .field");
  await field.click(await at(field, cell));
}

const population = (page) => text(page, "#problem", "population");

scenario(
  "a drawing and answers survive a tab, Back and a reload",
  { hash: "#problem?field=100-000" },
  async (page) => {
    await draw(page, [1, 2]);
    await page.getByLabel("Your answer").fill("1:-1, 1:-1");
    await page.getByLabel("Your shape").fill("3, 1");
    const tab = () => page.getByRole("link", { name: "Mistakes" }).click();
    const back = () =>
      page.evaluate(
        "new Promise((done) => { onhashchange = done; history.back(); }).then(() => 0)",
      );
    for (const action of [tab, back, reload, tab, reload]) {
      await action(page);
      assert.deepEqual(await values(page, ".padded"), ["00000", "01000", "00010", "00000"]);
      assert.equal(await page.getByLabel("Your answer").inputValue(), "1:-1, 1:-1");
      assert.equal(await page.locator(".puzzles .numbers .solved").count(), 1);
    }
  },
);

test("a copied link shows the same in a fresh tab, and in a tab with every choice changed", async () => {
  const everything = async (page) => {
    await page.getByText("Water and mountains: 600×600").waitFor();
    return snapshot(page, "main");
  };
  const changed =
    "#race?demo=block&cell=1-1&view=south-west&lined-up=50&mask=two&slice=3&slices-challenge=2" +
    "&a=2&b=2&sum=0&keepdims=True&shapes-challenge=3&step=2&mistake=unmasked&on=field&frame=3";
  let hash, shown;
  await withPage({}, async (teacher) => (hash = await share(teacher, "#eight-slices")));
  await withPage({ hash }, async (fresh) => (shown = await everything(fresh)));
  await withPage({ hash: `${changed}&slices-answer-4=-2` }, async (student) => {
    assert.notEqual(await everything(student), shown);
    await follow(student, hash);
    assert.equal(await everything(student), shown);
    assert.equal(new URL(student.url()).hash, `${hash}&slices-answer-4=-2`);
  });
});

scenario(
  "a link with no field keeps the drawing",
  { hash: "#problem?field=11&view=west" },
  async (page) => {
    await follow(page, "#mistakes?on=field");
    assert.equal(new URL(page.url()).hash, "#mistakes?field=11&on=field");
  },
);

function go(page, entries) {
  return page.evaluate(
    (entries) =>
      new Promise((done) => {
        addEventListener("popstate", () => done(null));
        history.go(entries);
      }),
    entries,
  );
}

for (const reloads of [false, true]) {
  scenario(
    `a jump through the history finds the newest drawing${reloads ? ", after a reload too" : ""}`,
    { hash: "#problem?field=000-000" },
    async (page) => {
      await draw(page, [0, 0]);
      await page.getByRole("link", { name: "Eight slices" }).click();
      await draw(page, [1, 2]);
      await follow(page, "#problem?demo=block");
      if (reloads) await reload(page);
      for (const [entries, alive] of [
        [-2, "2"],
        [1, "2"],
        [1, "4"],
        [-1, "2"],
      ]) {
        await go(page, entries);
        assert.equal(await population(page), alive);
      }
    },
  );
}

scenario("a reload keeps the place on the page", {}, async (page) => {
  const top = (selector) => page.locator(selector).evaluate((it) => it.getBoundingClientRect().top);
  await draw(page, [0, 0]);
  for (const selector of [".rule", ".puzzles"]) {
    await page.locator(selector).evaluate((it) => it.scrollIntoView({ block: "center" }));
    const before = await top(selector);
    await reload(page);
    assert.ok(Math.abs((await top(selector)) - before) < 2, selector);
  }
});

scenario("section 2 undoes each stroke, also one from the border", {}, async (page) => {
  const padded = page.locator(".padded");
  const undo = () => press(page, ".windows", "Undo");
  await padded.click(await at(padded, [1, 1]));
  const afterOne = await values(page, ".padded");
  await drag(padded, [6, 0], [6, 4]);
  assert.equal((await values(page, ".padded"))[6], "0111100000");
  await padded.click(await at(padded, [0, 0]));
  await undo();
  assert.deepEqual(await values(page, ".padded"), afterOne);
  await press(page, ".rule", "Make this the field");
  await press(page, ".rule", "Undo");
  assert.deepEqual(await values(page, ".padded"), afterOne);
  await undo();
  assert.equal(await population(page), "9");
});

scenario("Undo keeps the followed cell, and brings it back with its field", {}, async (page) => {
  const followed = () => text(page, ".windows", "cell");
  await draw(page, [0, 0]);
  await page.locator(".view").click(await at(page.locator(".view"), [5, 7]));
  await press(page, "#problem", "Undo");
  assert.match(await followed(), /\[5,.7\]/);
  await press(page, "#problem", "block");
  await press(page, "#problem", "Undo");
  assert.match(await followed(), /\[5,.7\]/);
});

scenario("a link to a large field shows the same part, cell and generation", {}, async (page) => {
  const shown = async (page) => [
    await text(page, "#problem", "generation"),
    await snapshot(page, ".windows"),
  ];
  await press(page, "#problem", "gosper-gun");
  await press(page, "#problem", "Step");
  await draw(page, [21, 21]);
  await press(page, ".windows", "Right");
  await page.locator(".view").click(await at(page.locator(".view"), [1, 2]));
  await withPage({ hash: await share(page, "#eight-slices") }, async (student) => {
    assert.deepEqual(await shown(student), await shown(page));
  });
});

scenario("Undo brings back what Clear, a demo or Back has replaced", {}, async (page) => {
  const pressed = page.locator(".demos [aria-pressed=true]");
  await press(page, "#problem", "block");
  await press(page, "#problem", "Step");
  assert.equal(await pressed.count(), 1);
  await draw(page, [0, 0]);
  assert.deepEqual([await pressed.count(), await text(page, "#problem", "summary")], [0, ""]);
  for (const button of ["Clear the field", "acorn", "Back"]) {
    await press(page, "#problem", button);
    assert.notEqual(await population(page), "5");
    await press(page, "#problem", "Undo");
    assert.equal(await population(page), "5");
  }
  assert.equal(await page.locator("#problem .lines i").count(), 16);
});

scenario(
  "a slanted scroll draws nothing",
  { ...PHONE, chromiumOnly: "swipes", hash: "#problem?demo=acorn" },
  async (page) => {
    const session = await page.context().newCDPSession(page);
    async function swipe(across, down) {
      await page.locator("#problem .field").scrollIntoViewIfNeeded();
      const { x, y, height } = await page.locator("#problem .field").boundingBox();
      for (let step = 0; step <= 20; step++) {
        const touchPoints = [{ x: x + 50 + across * step, y: y + height / 2 + down * step }];
        await session.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await swipe(5, 0);
    assert.notEqual(await population(page), "7");
    await press(page, "#problem", "Undo");
    await swipe(3, -5);
    await swipe(5, -4);
    assert.equal(await population(page), "7");
  },
);
