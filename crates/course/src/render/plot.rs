//! Time and memory against n, as one SVG picture with logarithmic axes.

use veclife_common::svg::escaped;

use crate::check::own::scaling::Curve;
use crate::protocol::Cost;

/// People who see few colours can tell these apart.
const COLOURS: [&str; 6] = ["currentColor", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];
const SIZE: (f64, f64) = (320.0, 250.0);
const TOP: f64 = 40.0;

/// What the picture is drawn on.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    White,
    /// A page, whose colour of text it takes.
    Page,
}

pub fn draw(curves: &[Curve], ground: Ground) -> String {
    let mut body = panel(curves, 70.0, "Time", |cost| cost.seconds, (-9, &["ns", "µs", "ms", "s"]));
    body += &panel(
        curves,
        480.0,
        "Peak memory",
        |cost| cost.bytes.max(1.0),
        (0, &["B", "kB", "MB", "GB"]),
    );
    let mut y = TOP + SIZE.1 + 40.0;
    for (curve, colour) in curves.iter().zip(COLOURS.iter().cycle()) {
        y += 20.0;
        body += &format!("<path d='M70 {}h24' stroke='{colour}' stroke-width='3'/>", y - 4.0);
        body += &text(102.0, y, "start", &curve.label);
    }
    let (style, background) = match ground {
        Ground::White => ("color='#333'", "<rect width='100%' height='100%' fill='#fff'/>\n"),
        Ground::Page => ("style='max-width:100%;height:auto'", ""),
    };
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='830' height='{0}' viewBox='0 0 830 {0}' \
         font-family='sans-serif' font-size='13' fill='currentColor' {style}>\n<title>Time and peak memory against n</title>\n\
         {background}{body}</svg>\n",
        y + 16.0
    )
}

/// `units` are a thousand apart, and the first stands for the given power of ten.
fn panel(
    curves: &[Curve],
    left: f64,
    title: &str,
    amount: fn(&Cost) -> f64,
    units: (i32, &[&str]),
) -> String {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let range = |values: &mut dyn Iterator<Item = f64>| {
        values
            .map(f64::log10)
            .fold((f64::MAX, f64::MIN), |(low, high), power| (low.min(power), high.max(power)))
    };
    let (first, last) = range(&mut points().map(|&(n, _)| n as f64));
    let (low, high) = range(&mut points().map(|(_, cost)| amount(cost)));
    let (low, high) = (low.floor(), high.floor() + 1.0);
    let x = |n: usize| left + SIZE.0 * ((n as f64).log10() - first) / (last - first).max(0.1);
    let y = |power: f64| TOP + SIZE.1 * (high - power) / (high - low);

    let mut svg = text(left + SIZE.0 / 2.0, TOP - 16.0, "middle", title);
    svg += &text(left + SIZE.0 / 2.0, TOP + SIZE.1 + 38.0, "middle", "n");
    for power in low as i32..=high as i32 {
        let unit = ((power - units.0) / 3).clamp(0, 3);
        let label =
            format!("{} {}", 10f64.powi(power - units.0 - 3 * unit), units.1[unit as usize]);
        svg += &format!(
            "<path d='M{left} {:.1}h{}' stroke='#888' stroke-opacity='.3'/>",
            y(power.into()),
            SIZE.0
        );
        svg += &text(left - 8.0, y(power.into()) + 4.0, "end", &label);
    }
    let mut sizes = Vec::from_iter(points().map(|&(n, _)| n));
    sizes.sort();
    sizes.dedup_by(|next, labelled| x(*next) - x(*labelled) < 60.0);
    for n in sizes {
        svg +=
            &format!("<path d='M{:.1} {TOP}v{}' stroke='#888' stroke-opacity='.3'/>", x(n), SIZE.1);
        svg += &text(x(n), TOP + SIZE.1 + 18.0, "middle", &n.to_string());
    }
    for (curve, colour) in curves.iter().zip(COLOURS.iter().cycle()) {
        let places =
            Vec::from_iter(curve.points.iter().map(|(n, cost)| (x(*n), y(amount(cost).log10()))));
        let line: String = places.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        svg += &format!(
            "<polyline points='{line}' fill='none' stroke='{colour}' stroke-width='2'/>\n"
        );
        svg.extend(
            places
                .iter()
                .map(|(x, y)| format!("<circle cx='{x:.1}' cy='{y:.1}' r='3' fill='{colour}'/>")),
        );
    }
    svg
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{}</text>\n", escaped(words))
}
