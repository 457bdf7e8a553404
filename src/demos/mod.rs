//! Fields that need no file: the named demos and random soups.

mod landscape;

use veclife_common::named::named_enum;
use veclife_common::random::Random;
use veclife_formats::dither;

use crate::{Error, Field, Input, ReadOptions};

named_enum! {
    /// A built-in field, each in a size that suits it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Demo as "a demo" {
        /// The problem's first example: a glider, 4 generations
        Example1 => "example-1" | "example1",
        /// The problem's second example: a glider hits a corner, 12 generations
        Example2 => "example-2" | "example2",
        /// Three cells that turn back and forth
        Blinker => "blinker",
        /// Four cells that never change
        Block => "block",
        /// Five cells that travel
        Glider => "glider",
        /// Five cells that churn for over a thousand generations
        RPentomino => "r-pentomino",
        /// Seven cells that churn for over five thousand
        Acorn => "acorn",
        /// Gosper's gun, which fires a glider every 30 generations
        GosperGun => "gosper-gun" | "gosper" | "gun" | "gosper-glider-gun" | "gospers-gun",
        /// Water and mountains, 600x600, drawn and dithered by veclife
        Landscape => "landscape",
    }
}

impl Demo {
    pub fn load(self, options: ReadOptions) -> Result<Input, Error> {
        let text = match self {
            Demo::Example1 => "6 6 4 .#.... ..#... ###... ...... ...... ......",
            Demo::Example2 => "5 5 12 ..... ..#.. ...#. .###. .....",
            Demo::Blinker => "x = 1, y = 3, rule = Life:P5,5\no$o$o!",
            Demo::Block => "x = 2, y = 2, rule = Life:P4,4\n2o$2o!",
            Demo::Glider => "#CXRLE Pos=-15,-15\nx = 3, y = 3, rule = Life:P32,32\nbo$2bo$3o!",
            Demo::RPentomino => "x = 3, y = 3, rule = Life:P150,88\nb2o$2o$bo!",
            Demo::Acorn => "x = 7, y = 3, rule = Life:P300,176\nbo$3bo$2o2b3o!",
            Demo::GosperGun => {
                "#CXRLE Pos=-36,-20\nx = 36, y = 9, rule = Life:P76,44\n\
                 24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                 2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
            }
            Demo::Landscape => {
                return dither::from_grey(landscape::draw(), &options).map(Input::new);
            }
        };
        crate::read(text.as_bytes(), options)
    }

    /// The demo's field, at its own size.
    pub fn field(self) -> Field {
        let input = self.load(ReadOptions::default());
        input.expect("the demos are valid").field
    }
}

/// A field in which each cell is alive with probability one half.
pub fn soup(size: (usize, usize), seed: u64, options: &ReadOptions) -> Result<Input, Error> {
    veclife_formats::draw(size, options, |cells| Random::new(seed).fill(cells)).map(Input::new)
}

#[cfg(test)]
pub fn test_soup(size: (usize, usize), seed: u64) -> Field {
    soup(size, seed, &ReadOptions::default()).unwrap().field
}
