//! The library's lessons as JSON.

use serde_json::{Value, json};
use veclife::internals::demos::Demo;
use veclife::internals::in_place;
use veclife::internals::tools::explain::trace::{fate, trace};
use veclife::internals::tools::explain::{LARGEST_WINDOW, View, explain};
use veclife::internals::tools::mistake::{compare, example};
use veclife::internals::tools::window::{Cell, Window};
use veclife::ndarray::{Array2, Zip};
use veclife::{EvolveOptions, Field, Method, ReadOptions};
use veclife_common::named::Named;
use veclife_mistakes::Mistake;

use crate::rows::{counted_field, rows};
use crate::{Answer, reading, shapes, slicing};

/// How long a mistake runs on the reader's own field.
const OWN_FIELD_GENERATIONS: usize = 30;

/// Every list and limit that the page shows.
pub fn catalogue() -> Value {
    fn list<T: Named>() -> Value {
        let entry = |item: &T| json!({ "name": item.name(), "summary": item.summary() });
        T::VARIANTS.iter().map(entry).collect()
    }
    json!({
        "demos": list::<Demo>(),
        "methods": list::<Method>(),
        "mistakes": list::<Mistake>(),
        "fates": ([0, 1, 2, 3].map(fate)),
        "challenges": slicing::challenges::CHALLENGES,
        "shapeChallenges": shapes::challenges::CHALLENGES,
        "largestPart": LARGEST_WINDOW,
        "largestDrawn": shapes::LARGEST_DRAWN,
        "mostSmallCells": reading::MOST_SMALL_CELLS,
        "mostFileBytes": reading::MOST_FILE_BYTES,
    })
}

pub fn demo(demo: Demo) -> Answer {
    Ok(counted_field(&demo.load(ReadOptions::default())?.field))
}

pub fn evolve(mut field: Field, generations: usize, method: Method) -> Value {
    field.evolve_with(generations, EvolveOptions::default().method(method));
    counted_field(&field)
}

fn window(window: &Window) -> Value {
    json!({ "corner": [window.rows.start, window.columns.start], "whole": window.is_whole() })
}

pub fn eight_slices(field: &Field, centre: Option<Cell>) -> Value {
    let shown = explain(field, centre);
    let view = |view: &View| {
        json!({
            "direction": view.direction,
            "numpy": view.numpy(),
            "corner": view.corner,
            "cells": rows(view.cells.view()),
        })
    };
    json!({
        "window": window(&shown.window),
        "alive": rows(shown.window.cut(field.cells()).view()),
        "padded": rows(shown.padded.view()),
        "views": shown.views.each_ref().map(view),
        "n": rows(shown.n.view()),
        "three": rows(shown.three.view()),
        "twoAndAlive": rows(shown.two_and_alive.view()),
        "next": rows(shown.next.view()),
    })
}

pub fn two_bits(field: &Field, centre: Option<Cell>) -> Value {
    let shown = trace(field, centre);
    // A long trace leaves visits out, and the page steps through every cell of the window.
    let (top, left) = (shown.window.rows.start, shown.window.columns.start);
    let neighbours = Array2::from_shape_fn(shown.before.dim(), |(r, c)| {
        in_place::neighbours(field.cells(), top + r, left + c)
    });
    json!({
        "window": window(&shown.window),
        "before": rows(shown.before.view()),
        "neighbours": rows(neighbours.view()),
        "encoded": rows(shown.encoded.view()),
        "after": rows(shown.after.view()),
    })
}

/// Every generation of a mistake beside the right answer, on `field` or on its own example.
pub fn mistake(mistake: Mistake, field: Option<Field>) -> Value {
    let (mut right, k) = field.map_or_else(|| example(mistake), |f| (f, OWN_FIELD_GENERATIONS));
    let first_difference = compare(mistake, &right, k, &mut |_| true).first_difference;
    let mut wrong = mistake.start(&right.cells().to_owned());
    let frame = |_| {
        let differs = Zip::from(right.cells()).and(wrong.field.view()).map_collect(|a, b| a ^ b);
        let frame = json!({
            "right": counted_field(&right),
            "wrong": { "cells": rows(wrong.field.view()), "population": wrong.answer() },
            "differs": rows(differs.view()),
            "differing": differs.iter().filter(|&&cell| cell == 1).count(),
        });
        right.step();
        wrong.step();
        frame
    };
    json!({
        "cause": mistake.cause(),
        "cure": mistake.cure(),
        "firstDifference": first_difference.map(|difference| difference.generation),
        "frames": (0..=k).map(frame).collect::<Value>(),
    })
}
