//! Every instruction set against `slices`, at the sizes where something could go wrong.

use std::array;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::circuit::{Three, next_two};
use super::plan::{HALO, Plan};
use crate::Field;
use crate::methods::fused;
use crate::methods::simd::{CACHE_LINE, InstructionSet, Kernel, Word};

/// Two 3x3 blocks that share two rows are twelve cells: 4096 cases, with all 512 of each block.
struct EveryNeighbourhood;

impl Kernel for EveryNeighbourhood {
    #[inline(always)]
    fn run<W: Word>(self) {
        for case in 0..1u32 << 12 {
            let cell = |index: usize| W::load(&[(case >> index & 1) as u8 * u8::MAX; 64]);
            let rows = array::from_fn(|r| Three::add(array::from_fn(|c| cell(3 * r + c))));
            for (r, word) in next_two(rows).into_iter().enumerate() {
                let block = case >> (3 * r) & 0b111_111_111;
                let alive = block >> 4 & 1;
                let n = block.count_ones() - alive;
                let mut bytes = vec![0; W::BYTES];
                word.store(&mut bytes);
                let expected = u8::from(n == 3 || (n == 2 && alive == 1)) * u8::MAX;
                assert_eq!(bytes, vec![expected; W::BYTES], "block {block:09b}");
            }
        }
    }
}

#[test]
fn the_circuit_is_the_rule_on_all_512_neighbourhoods() {
    InstructionSet::testable().for_each(|set| set.run(EveryNeighbourhood));
}

fn soup((h, w): (usize, usize), seed: u64) -> Field {
    let mut state = seed | 1;
    let cells = ndarray::Array2::from_shape_simple_fn((h, w), || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 63) as u8
    });
    Field::new(cells.view()).unwrap()
}

fn by_slices(start: &Field, k: usize) -> Field {
    let mut field = start.clone();
    field.evolve(k);
    field
}

fn by_bits(start: &Field, k: usize, plan: &Plan) -> Field {
    let mut field = start.clone();
    let mut folded = super::Folded::new(field.cells(), plan.clone());
    // Looking at the field on the way changes nothing.
    for generations in [k % 3, k - k % 3] {
        folded.advance(generations, &mut |_| true);
        folded.unfold(field.cells_mut());
    }
    field
}

#[test]
fn every_small_width_and_height_on_every_instruction_set() {
    let sizes = (1..=132).map(|w| (1 + w * 7 % 19, w)).chain((1..=66).map(|h| (h, 64 + h % 3)));
    for size in sizes {
        let (start, k) = (soup(size, 1), 1 + (size.0 + size.1) % 19);
        let expected = by_slices(&start, k);
        for set in InstructionSet::testable().filter(|set| set.bytes() <= size.1) {
            let mut field = start.clone();
            fused::evolve(field.padded_mut(), k, set, &mut |_| true);
            assert_eq!(field, expected, "fused on {set:?}");
            assert_eq!(by_bits(&start, k, &Plan::cut(size, set, 1, 1)), expected, "{set:?}");
        }
    }
}

/// A multiple of `unit`, give or take two.
fn around(unit: usize, multiples: std::ops::Range<usize>) -> impl Strategy<Value = usize> {
    (multiples, 0..=4usize).prop_map(move |(multiple, offset)| multiple * unit + offset - 2)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn panels_chunks_passes_and_threads_leave_no_seam(
        height in around(8, 1..36),
        width in around(HALO, 9..70),
        panels in 1..=5usize,
        threads in 1..=5usize,
        chunk in select(vec![2, 4, 6, 12, 16, 18, 34, 500]),
        k in prop_oneof![1..=4usize, around(HALO, 1..4)],
        seed: u64,
    ) {
        let start = soup((height, width), seed);
        let expected = by_slices(&start, k);
        let panels = panels.min(width / (2 * CACHE_LINE));
        for set in InstructionSet::testable() {
            let plan = Plan { chunk, ..Plan::cut((height, width), set, panels, threads) };
            prop_assert!(by_bits(&start, k, &plan) == expected, "{:?}", plan);
        }
    }
}

#[test]
fn small_fields_get_one_thread_and_nobody_gets_more_than_asked() {
    assert_eq!(Plan::new((600, 600), 100, 0).threads, 1);
    assert_eq!(Plan::new((64, 64), usize::MAX, 8).threads, 1);
    assert_eq!(Plan::new((4096, 4096), 1000, 1).threads, 1);
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!(Plan::new((4096, 4096), 1000, 2).threads, cores.min(2));
}
