// Not a test: takes the picture of the page that the README shows.

import { join } from "node:path";

import { REPOSITORY } from "../build/paths";
import { launch, inNewContext } from "./browser/page";

const browser = await launch();
await inNewContext(
  browser,
  { viewport: { width: 1000, height: 900 }, deviceScaleFactor: 1.5 },
  (page) =>
    page.locator(".windows").screenshot({ path: join(REPOSITORY, "docs", "img", "page.png") }),
);
await browser.close();
