//! A run of generations, in which the cells stay in the form that the method works on.

use ndarray::Array2;

use super::bits::{Folded, plan::Plan};
use super::simd::InstructionSet;
use super::{EvolveOptions, KeepGoing, Method, fused, in_place, loops, rows, words};
use super::{repeat, with_two_buffers};
use crate::Field;

pub struct Run<'a> {
    field: &'a mut Field,
    method: Method,
    /// If there is one, it is ahead of `field`.
    packed: Option<Packed>,
}

/// The cells, with one bit for each.
pub enum Packed {
    Words(Array2<u64>),
    Bits(Folded),
}

impl<'a> Run<'a> {
    /// It is planned for calls of `advance` with about `stride` generations.
    pub fn new(field: &'a mut Field, options: EvolveOptions, stride: usize) -> Self {
        let packed = match options.method {
            _ if field.cells().is_empty() => None,
            Method::Words => Some(Packed::Words(words::pack(field.cells()))),
            Method::Bits => {
                let plan = Plan::new(field.dim(), stride, options.threads);
                Some(Packed::Bits(Folded::new(field.cells(), plan)))
            }
            _ => None,
        };
        Run { field, method: options.method, packed }
    }

    pub fn advance(&mut self, k: usize, keep_going: KeepGoing) {
        let (width, field) = (self.dim().1, &mut *self.field);
        match (&mut self.packed, self.method) {
            _ if field.cells().is_empty() => {}
            (Some(Packed::Words(packed)), _) => {
                with_two_buffers(packed, k, keep_going, |old, new| words::step(old, new, width));
            }
            (Some(Packed::Bits(folded)), _) => folded.advance(k, keep_going),
            (_, Method::Loops) => with_two_buffers(field.padded_mut(), k, keep_going, loops::step),
            (_, Method::InPlace) => repeat(k, keep_going, || in_place::step(field.cells_mut())),
            (_, Method::Rows) => with_two_buffers(field.padded_mut(), k, keep_going, rows::step),
            (_, Method::Fused) => {
                let set = InstructionSet::widest_within(width);
                fused::evolve(field.padded_mut(), k, set, keep_going);
            }
            _ => repeat(k, keep_going, || field.step()),
        }
    }

    pub fn dim(&self) -> (usize, usize) {
        self.field.dim()
    }

    pub fn packed(&mut self) -> Option<&mut Packed> {
        self.packed.as_mut()
    }

    /// Brings the field up to date. The packed cells are kept for the next generation.
    pub fn unpack(&mut self) -> &Field {
        match &mut self.packed {
            Some(Packed::Words(packed)) => words::unpack(packed, self.field.cells_mut()),
            Some(Packed::Bits(folded)) => folded.unfold(self.field.cells_mut()),
            None => {}
        }
        self.field
    }
}
