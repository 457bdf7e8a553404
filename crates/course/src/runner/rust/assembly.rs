//! Finds the loops in rustc's assembly, and says whether one of them is vectorised.
//! It reads x86-64 in Intel syntax, and 64-bit Arm in the usual and in Apple's syntax.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

/// Instructions that compute. Moves, shuffles and logic also use vector registers in scalar code.
const X86_INTEGER: [&str; 11] =
    ["padd", "psub", "pmul", "pmadd", "pmin", "pmax", "pcmp", "ptest", "psad", "pavg", "pabs"];
const X86_FLOAT: [&str; 9] = ["add", "sub", "mul", "div", "min", "max", "cmp", "sqrt", "fmadd"];
const ARM: [&str; 20] = [
    "add", "sub", "mul", "mla", "cm", "smax", "smin", "umax", "umin", "sadd", "uadd", "uqsub",
    "fadd", "fsub", "fmul", "fmla", "fdiv", "fmax", "fmin", "fcm",
];

/// One turn of a loop.
#[derive(Debug)]
pub struct Loop {
    pub instructions: Vec<String>,
    /// How many of the instructions compute several values at once.
    pub packed: usize,
    /// How many may jump. One of them closes the loop.
    pub branches: usize,
    /// How many of those decide whether a store happens.
    pub guarded_stores: usize,
    /// The student's line that most of the instructions come from.
    pub line: Option<usize>,
}

impl Loop {
    /// A compiler may compare many values at once, and then still store each behind its own branch.
    pub fn is_vectorised(&self) -> bool {
        self.packed >= self.guarded_stores.max(1)
    }
}

struct Instruction<'a> {
    mnemonic: &'a str,
    operands: &'a str,
    line: Option<usize>,
}

impl Instruction<'_> {
    fn is_packed(&self) -> bool {
        let starts = |name: &str, list: &[&str]| list.iter().any(|start| name.starts_with(start));
        if ["xmm", "ymm", "zmm"].iter().any(|register| self.operands.contains(register)) {
            let name = self.mnemonic.trim_start_matches('v');
            let floats = name.ends_with("ps") || name.ends_with("pd");
            starts(name, &X86_INTEGER) || (floats && starts(name, &X86_FLOAT))
        } else {
            self.operands.starts_with(['v', 'z']) && starts(self.mnemonic, &ARM)
        }
    }

    fn stores(&self) -> bool {
        let target = self.operands.split(',').next().unwrap_or_default();
        let compares = self.mnemonic == "cmp" || self.mnemonic == "test";
        self.mnemonic.starts_with("st") || (target.contains("ptr [") && !compares)
    }

    fn jumps(&self) -> bool {
        self.always_jumps() || self.may_jump()
    }

    fn always_jumps(&self) -> bool {
        ["jmp", "b", "br", "ret", "ud2", "brk", "int3"].contains(&self.mnemonic)
    }

    fn may_jump(&self) -> bool {
        let starts = ["j", "b.", "cbz", "cbnz", "tbz", "tbnz"];
        !self.always_jumps() && starts.iter().any(|start| self.mnemonic.starts_with(start))
    }
}

/// The inner loop that comes nearest to being vectorised.
/// `file` is the name under which the student's code was compiled.
pub fn main_loop(listing: &str, file: &str) -> Option<Loop> {
    let (code, labels) = read(listing, file);
    let next = |at: usize| {
        let instruction = &code[at];
        let label = instruction.operands.rsplit(' ').next().unwrap_or_default();
        let target = labels.get(label).copied().filter(|_| instruction.jumps());
        let below = Some(at + 1).filter(|_| !instruction.always_jumps());
        [below, target].into_iter().flatten().filter(|&at| at < code.len())
    };
    let mut starts: Vec<usize> = labels.values().copied().filter(|&at| at < code.len()).collect();
    starts.sort_unstable();
    let cycles = starts.into_iter().filter_map(|start| shortest_cycle(start, next));
    let leads_to_a_store = |at: usize| {
        code[at..].iter().take_while(|instruction| !instruction.jumps()).any(Instruction::stores)
    };
    let guards_a_store = |at: usize| code[at].may_jump() && next(at).any(leads_to_a_store);
    let loops = cycles.map(|cycle| {
        let turn: Vec<&Instruction> = cycle.iter().map(|&at| &code[at]).collect();
        describe(&turn, cycle.into_iter().filter(|&at| guards_a_store(at)).count())
    });
    // An outer loop has more branches than an inner one.
    loops.max_by_key(|turn| {
        (turn.is_vectorised(), turn.packed > 0, Reverse(turn.branches), turn.instructions.len())
    })
}

/// The instructions, and the position of each label.
fn read<'a>(listing: &'a str, file: &str) -> (Vec<Instruction<'a>>, HashMap<&'a str, usize>) {
    let (mut code, mut labels) = (Vec::new(), HashMap::new());
    let (mut our_files, mut line) = (Vec::new(), None);
    for text in listing.lines().map(str::trim) {
        let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let words: Vec<&str> = rest.split_whitespace().collect();
        match (first, &words[..]) {
            (".file" | ".cv_file", [number, ..]) if rest.contains(&format!("{file}\"")) => {
                our_files.push(*number);
            }
            (".loc", [number, at, ..]) | (".cv_loc", [_, number, at, ..]) => {
                // Code from a library counts for the student's last line before it.
                line = at.parse().ok().filter(|&at| at > 0 && our_files.contains(number)).or(line);
            }
            // A call that never returns must not seem to run on into the next function.
            (".cfi_endproc" | ".seh_endproc", _) => {
                code.push(Instruction { mnemonic: "ret", operands: "", line: line.take() });
            }
            _ if first.ends_with(':') && first.contains("LBB") => {
                labels.insert(first.trim_end_matches(':'), code.len());
            }
            _ if first.starts_with(|c: char| c.is_ascii_lowercase()) && !first.ends_with(':') => {
                code.push(Instruction { mnemonic: first, operands: rest.trim(), line });
            }
            _ => {}
        }
    }
    (code, labels)
}

/// The fewest steps that lead from `start` back to it.
fn shortest_cycle<Next: Iterator<Item = usize>>(
    start: usize,
    next: impl Fn(usize) -> Next,
) -> Option<Vec<usize>> {
    let mut came_from = HashMap::new();
    let mut queue = VecDeque::from([start]);
    while !came_from.contains_key(&start) {
        let at = queue.pop_front()?;
        for step in next(at) {
            came_from.entry(step).or_insert_with(|| {
                queue.push_back(step);
                at
            });
        }
    }
    let mut cycle = vec![came_from[&start]];
    while let Some(&at) = cycle.last().filter(|&&at| at != start) {
        cycle.push(came_from[&at]);
    }
    cycle.reverse();
    Some(cycle)
}

fn describe(turn: &[&Instruction], guarded_stores: usize) -> Loop {
    let lines: Vec<usize> = turn.iter().filter_map(|instruction| instruction.line).collect();
    Loop {
        instructions: turn
            .iter()
            .map(|Instruction { mnemonic, operands, .. }| format!("{mnemonic:9} {operands}"))
            .collect(),
        packed: turn.iter().filter(|instruction| instruction.is_packed()).count(),
        branches: turn.iter().filter(|instruction| instruction.may_jump()).count(),
        guarded_stores,
        line: lines
            .iter()
            .copied()
            .max_by_key(|line| lines.iter().filter(|&other| other == line).count()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vectorised(listing: &str) -> bool {
        main_loop(&listing.replace("; ", "\n"), "answer.rs").unwrap().is_vectorised()
    }

    #[test]
    fn a_packed_addition_in_a_loop_counts_in_every_syntax() {
        assert!(vectorised(".LBB0_1:; vaddpd ymm0, ymm0, ymm1; dec rax; jne .LBB0_1"));
        assert!(vectorised(".LBB0_1:; fadd v0.2d, v0.2d, v1.2d; cbnz x0, .LBB0_1"));
        assert!(vectorised("LBB0_1:; fadd.2d v0, v0, v1; b.ne LBB0_1"));
    }

    #[test]
    fn scalar_work_in_vector_registers_does_not() {
        assert!(!vectorised(".LBB0_1:; movapd xmm1, xmm0; addsd xmm0, xmm1; jne .LBB0_1"));
        assert!(!vectorised(".LBB0_1:; mov v1.16b, v0.16b; faddp d0, v1.2d; b.ne .LBB0_1"));
    }

    #[test]
    fn nor_does_one_outside_the_loop() {
        assert!(!vectorised("addpd xmm0, xmm1; .LBB0_1:; jne .LBB0_1; addpd xmm0, xmm1; ret"));
    }

    #[test]
    fn nor_does_a_packed_comparison_with_a_branch_for_each_value() {
        assert!(!vectorised(
            ".LBB0_1:; cmpltpd xmm0, xmm1; je .LBB0_2; movlpd qword ptr [rax], xmm1; \
             .LBB0_2:; je .LBB0_3; movhpd qword ptr [rax], xmm1; .LBB0_3:; jne .LBB0_1"
        ));
    }
}
