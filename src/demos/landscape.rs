//! A scene of water and mountains, standing in for the problem's photograph.
//!
//! It uses only arithmetic that IEEE 754 rounds exactly (no `sin` or `exp`), so every machine
//! draws the same picture. Positions run from 0 to 1, `y` downwards; a shade of 1 is white.

use ndarray::Array2;
use veclife_common::random::Random;

const SIDE: usize = 600;
const SHORE: f64 = 0.62;

/// A mountain range. Each peak is (x, height above the shore, steepness).
struct Range {
    peaks: &'static [(f64, f64, f64)],
    shade: f64,
    contrast: f64,
    snow_line: f64,
}

/// Nearest first.
const RANGES: [Range; 3] = [
    Range {
        peaks: &[(-0.05, 0.17, 0.40), (1.08, 0.13, 0.30)],
        shade: 0.20,
        contrast: 0.10,
        snow_line: 1.0,
    },
    Range {
        peaks: &[(0.40, 0.44, 1.15), (0.19, 0.32, 0.9), (0.63, 0.27, 0.85)],
        shade: 0.38,
        contrast: 0.26,
        snow_line: 0.25,
    },
    Range {
        peaks: &[(0.84, 0.31, 0.8), (1.02, 0.26, 0.7), (0.0, 0.30, 0.6)],
        shade: 0.62,
        contrast: 0.13,
        snow_line: 0.22,
    },
];

/// The scene's grey levels.
pub fn draw() -> Array2<u8> {
    let position = |index: usize| (index as f64 + 0.5) / SIDE as f64;
    let shore_row = (SHORE * SIDE as f64) as usize;
    let land = Array2::from_shape_fn((shore_row, SIDE), |(r, c)| land(position(c), position(r)));
    Array2::from_shape_fn((SIDE, SIDE), |(r, c)| {
        let (x, y) = (position(c), position(r));
        let shade = match land.get((r, c)) {
            Some(&shade) => shade,
            None => water(&land, x, y),
        };
        let silhouette = if under_near_pines(x, y) { 0.03 } else { shade };
        (silhouette * 255.0) as u8
    })
}

fn land(x: f64, y: f64) -> f64 {
    let height = SHORE - y;
    if height < forest_height(x) {
        return 0.06 + 0.10 * noise(x * 150.0, y * 90.0, 1);
    }
    let mut ranges = RANGES.iter().zip(10..);
    let mountain = ranges.find_map(|(range, seed)| range.shade_at(x, height, seed * 16));
    mountain.unwrap_or_else(|| sky(x, y))
}

impl Range {
    fn shade_at(&self, x: f64, height: f64, seed: u64) -> Option<f64> {
        let top = |&(at, tall, steep): &(f64, f64, f64), x: f64| tall - steep * (x - at).abs();
        let highest = |x: f64| {
            let by_height = |a: &&_, b: &&_| top(a, x).total_cmp(&top(b, x));
            self.peaks.iter().max_by(by_height).expect("a range has peaks")
        };
        let skyline = top(highest(x), x) + 0.07 * (rough(x * 11.0, 0.5, seed) - 0.5);
        if height > skyline {
            return None;
        }
        // The sun is on the right of a ridge that wanders down from each peak.
        let depth = skyline - height;
        let wander = (rough(x * 5.0, height * 13.0, seed + 5) - 0.5) * depth.min(0.2) * 1.6;
        let side = ((x + wander - highest(x + wander).0) * 90.0).clamp(-1.0, 1.0);
        let gullies = rough((x - side * depth * 0.5) * 34.0, height * 13.0, seed + 10) - 0.5;
        let light = (0.62 * side + 2.4 * gullies).clamp(-1.0, 1.0);
        let snow = ((height - self.snow_line + 0.3 * gullies) * 45.0).clamp(0.0, 1.0);
        let rock = self.shade + self.contrast * light;
        let lit = mix(rock, (0.86 + 0.27 * light).min(1.0), snow);
        let mist = (1.0 - height * 8.0).clamp(0.0, 1.0) * self.shade;
        Some(mix(lit, 0.95, mist * 1.3))
    }
}

fn sky(x: f64, y: f64) -> f64 {
    let (dx, dy) = (x - 0.77, y - 0.16);
    let from_sun = (dx * dx + dy * dy).sqrt();
    if from_sun < 0.055 {
        return 1.0;
    }
    let clear = 0.56 + 0.55 * y + 0.22 * (1.0 - from_sun * 3.5).max(0.0);
    let cloud = ((rough(x * 3.2, y * 15.0, 2) - 0.54) * 6.0).clamp(0.0, 1.0);
    mix(clear, 0.97, cloud)
}

/// The land upside down, bent by ripples that grow towards the viewer.
fn water(land: &Array2<f64>, x: f64, y: f64) -> f64 {
    let near = y - SHORE;
    let ripple = noise(x * 9.0, 11.0 / (near + 0.22) * 4.0, 3) - 0.5;
    let index = |position: f64, end: usize| ((position * SIDE as f64) as usize).min(end - 1);
    let row = index(SHORE - near * 1.3 + ripple * near * 0.12, land.nrows());
    let column = index(x + ripple * (0.01 + near * 0.13), SIDE);
    let glint = ((ripple - 0.3) * 4.0).max(0.0);
    let shoreline = (1.0 - near * 250.0).max(0.0);
    mix(land[[row, column]] * (0.92 - 0.55 * near), 0.95, glint.max(shoreline))
}

/// Small pines along the far shore, which thin out towards the middle.
fn forest_height(x: f64) -> f64 {
    let tree = (x * 75.0).floor();
    let point = 1.0 - (x * 75.0 - tree - 0.5).abs() * 2.0;
    let size = 0.004 + 0.07 * (x - 0.58).abs();
    size * (0.5 + point * (0.4 + 0.8 * lattice(tree, 0.0, 4)))
}

/// The near bank, and its pines as (x, top).
fn under_near_pines(x: f64, y: f64) -> bool {
    const PINES: [(f64, f64); 3] = [(0.075, 0.60), (0.17, 0.72), (0.245, 0.84)];
    let bank = 0.93 + 0.45 * x * x + 0.02 * noise(x * 30.0, 0.5, 5);
    y > bank
        || PINES.iter().any(|&(at, top)| {
            let down = y - top;
            let bough = (down * 42.0).fract();
            let reach = down * (0.11 + 0.13 * bough) * (0.7 + 0.6 * noise(y * 170.0, x * 25.0, 6));
            down > 0.0 && (x - at).abs() < reach.max(0.001)
        })
}

/// Noise at five scales, from 0 to 1.
fn rough(x: f64, y: f64, seed: u64) -> f64 {
    let octave = |level: u64| {
        let scale = f64::from(1 << level);
        noise(x * scale, y * scale, seed + level) / scale
    };
    (0..5).map(octave).sum::<f64>() / 1.9375
}

/// Smooth noise: random values at whole coordinates, blended between them.
fn noise(x: f64, y: f64, seed: u64) -> f64 {
    let (left, top) = (x.floor(), y.floor());
    let ease = |t: f64| t * t * (3.0 - 2.0 * t);
    let along = |row| mix(lattice(left, row, seed), lattice(left + 1.0, row, seed), ease(x - left));
    mix(along(top), along(top + 1.0), ease(y - top))
}

fn lattice(x: f64, y: f64, seed: u64) -> f64 {
    let [x, y] = [x, y].map(|coordinate| (coordinate + 4096.0) as u64);
    Random::new(seed << 40 | y << 20 | x).fraction()
}

fn mix(from: f64, to: f64, amount: f64) -> f64 {
    from + (to - from) * amount.min(1.0)
}

#[cfg(all(test, feature = "pictures"))]
mod tests {
    /// The notebook starts from the grey levels, which no command prints.
    #[test]
    fn the_notebooks_picture_is_this_scene() {
        let file = include_bytes!("../../notebooks/landscape.png");
        let picture = crate::read(file.as_slice(), Default::default()).unwrap();
        assert!(picture.grey == Some(super::draw()));
    }
}
