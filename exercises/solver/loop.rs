use ndarray::ArrayView2;

/// How many cells are alive after `k` generations.
fn solve(field: ArrayView2<u8>, k: usize) -> usize {
    let (h, w) = field.dim();
    let mut field = field.to_owned();
    for _ in 0..k {
        let old = field.clone();
        for r in 0..h {
            for c in 0..w {
                let mut n = 0;
                for i in r.saturating_sub(1)..h.min(r + 2) {
                    for j in c.saturating_sub(1)..w.min(c + 2) {
                        if (i, j) != (r, c) {
                            n += old[[i, j]];
                        }
                    }
                }
                let alive = old[[r, c]] == 1;
                field[[r, c]] = u8::from(n == 3 || (n == 2 && alive));
            }
        }
    }
    field.iter().map(|&cell| usize::from(cell)).sum()
}
