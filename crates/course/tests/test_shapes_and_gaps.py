"""The exercises on grids, shapes, sorting, gaps, ragged rows and stacks, answered in other words.

No answer here is spelled like a solution or a trap. The right ones must pass, and each slip must
get its own cause.
"""

import pytest

RIGHT = [
    (
        "disc",
        "py",
        """
        r, c = np.ogrid[: picture.shape[0], : picture.shape[1]]
        return picture * (np.hypot(r - row, c - column) <= radius)""",
    ),
    (
        "disc",
        "py",
        """
        c, r = np.meshgrid(np.arange(picture.shape[1]), np.arange(picture.shape[0]))
        out = picture.copy()
        out[np.sqrt((r - row) ** 2 + (c - column) ** 2) > radius] = 0
        return out""",
    ),
    (
        "disc",
        "rs",
        """
        Zip::indexed(picture).map_collect(|(r, c), &v| {
            let square = (r as i32 - row).pow(2) + (c as i32 - column).pow(2);
            if square <= radius * radius { v } else { 0 }
        })""",
    ),
    (
        "disc",
        "rs",
        """
        let squares = |n, at: i32| Array1::from_iter((0..n as i32).map(|i| (i - at).pow(2)));
        let down = squares(picture.nrows(), row).insert_axis(Axis(1));
        let table = &down + &squares(picture.ncols(), column);
        picture * &table.mapv(|square| u8::from(square <= radius * radius))""",
    ),
    ("enlarge", "py", "return np.kron(picture, np.ones((tall, wide), np.uint8))"),
    (
        "enlarge",
        "py",
        """
        h, w = picture.shape
        return picture[np.arange(h * tall)[:, None] // tall, np.arange(w * wide) // wide]""",
    ),
    (
        "enlarge",
        "rs",
        """
        let (h, w) = picture.dim();
        let spread = picture.slice(s![.., NewAxis, .., NewAxis]);
        let blocks = spread.broadcast((h, tall, w, wide)).unwrap();
        blocks.to_shape((h * tall, w * wide)).unwrap().to_owned()""",
    ),
    (
        "enlarge",
        "rs",
        """
        let mut out = Array2::zeros((picture.nrows() * tall, picture.ncols() * wide));
        Zip::from(out.exact_chunks_mut((tall, wide))).and(picture).for_each(|mut b, &v| b.fill(v));
        out""",
    ),
    (
        "dither",
        "py",
        """
        (h, w), (a, b) = picture.shape, pattern.shape
        return picture > pattern[np.arange(h)[:, None] % a, np.arange(w) % b]""",
    ),
    (
        "dither",
        "py",
        """
        out, (a, b) = np.zeros(picture.shape, bool), pattern.shape
        for r, c in np.ndindex(a, b):
            out[r::a, c::b] = picture[r::a, c::b] > pattern[r, c]
        return out""",
    ),
    (
        "dither",
        "rs",
        """
        let (a, b) = pattern.dim();
        Zip::indexed(picture).map_collect(|(r, c), &v| v > pattern[[r % a, c % b]])""",
    ),
    (
        "dither",
        "rs",
        """
        let mut dots = Vec::new();
        for (r, row) in picture.rows().into_iter().enumerate() {
            let levels = pattern.row(r % pattern.nrows());
            dots.extend(row.iter().zip(levels.iter().cycle()).map(|(v, level)| v > level));
        }
        Array2::from_shape_vec(picture.dim(), dots).unwrap()""",
    ),
    (
        "block-means",
        "py",
        "return sliding_window_view(picture, (size, size))[::size, ::size].mean(axis=(2, 3))",
    ),
    (
        "block-means",
        "py",
        """
        h, w = (side - side % size for side in picture.shape)
        places = itertools.product(range(size), repeat=2)
        return sum(picture[r:h:size, c:w:size] for r, c in places) / size**2""",
    ),
    (
        "block-means",
        "rs",
        "Zip::from(picture.exact_chunks((size, size))).map_collect(|block| block.mean().unwrap())",
    ),
    ("window-median", "py", "return np.sort(sliding_window_view(x, 2 * reach + 1))[:, reach]"),
    (
        "window-median",
        "py",
        "return np.median([x[i : len(x) - 2 * reach + i] for i in range(2 * reach + 1)], axis=0)",
    ),
    (
        "window-median",
        "rs",
        """
        let median = |run: &[f64]| *run.to_vec().select_nth_unstable_by(reach, f64::total_cmp).1;
        x.as_slice().unwrap().windows(2 * reach + 1).map(median).collect()""",
    ),
    ("k-largest", "py", "return -np.sort(-x)[:, :k]"),
    ("k-largest", "py", "return np.take_along_axis(x, np.argsort(-x)[:, :k], axis=1)"),
    (
        "k-largest",
        "rs",
        """
        let mut out = Array2::zeros((x.nrows(), k));
        for r in 0..x.nrows() {
            let mut values = x.row(r).to_vec();
            values.sort();
            values.reverse();
            out.row_mut(r).assign(&aview1(&values[..k]));
        }
        out""",
    ),
    (
        "occurrences",
        "py",
        """
        ordered = np.sort(ids)
        return np.searchsorted(ordered, ids, "right") - np.searchsorted(ordered, ids)""",
    ),
    (
        "occurrences",
        "py",
        "places = np.unique(ids, return_inverse=True)[1]\nreturn np.bincount(places)[places]",
    ),
    (
        "occurrences",
        "rs",
        """
        let mut counts = std::collections::HashMap::new();
        ids.for_each(|&id| *counts.entry(id).or_insert(0) += 1);
        ids.mapv(|id| counts[&id])""",
    ),
    (
        "occurrences",
        "rs",
        """
        let mut all = ids.to_vec();
        all.sort();
        ids.mapv(|id| all.partition_point(|&v| v <= id) - all.partition_point(|&v| v < id))""",
    ),
    ("known-means", "py", "return np.nanmean(x, axis=0)"),
    ("known-means", "py", "return np.nansum(x, axis=0) / (x == x).sum(axis=0)"),
    (
        "known-means",
        "rs",
        """
        let totals = x.mapv(|v| if v.is_nan() { 0.0 } else { v }).sum_axis(Axis(0));
        totals / x.mapv(|v| f64::from(!v.is_nan())).sum_axis(Axis(0))""",
    ),
    (
        "known-means",
        "rs",
        """
        x.map_axis(Axis(0), |column| {
            let known = || column.iter().filter(|v| !v.is_nan());
            known().sum::<f64>() / known().count() as f64
        })""",
    ),
    ("fill-forward", "py", "known = x == x\nreturn np.append(np.nan, x[known])[known.cumsum()]"),
    (
        "fill-forward",
        "py",
        """
        out, shift = x.copy(), 1
        while shift < len(x):
            out[shift:] = np.where(np.isnan(out[shift:]), out[:-shift], out[shift:])
            shift *= 2
        return out""",
    ),
    (
        "fill-forward",
        "rs",
        """
        let mut out = x.clone();
        out.accumulate_axis_inplace(Axis(0), |&before, v| if v.is_nan() { *v = before });
        out""",
    ),
    (
        "fill-forward",
        "rs",
        "let mut last = f64::NAN;\nx.mapv(|v| { if !v.is_nan() { last = v } last })",
    ),
    (
        "padded-rows",
        "py",
        "return np.maximum.accumulate(table, axis=1)[np.arange(len(table)), lengths - 1]",
    ),
    (
        "padded-rows",
        "py",
        "return table.max(1, where=lengths[:, None] > np.arange(table.shape[1]), initial=-np.inf)",
    ),
    (
        "padded-rows",
        "rs",
        """
        let peak = |(row, &n): (ArrayView1<f64>, _)| row.iter().take(n).copied().reduce(f64::max);
        table.rows().into_iter().zip(lengths).filter_map(peak).collect()""",
    ),
    ("run-lengths", "py", "return np.bincount(np.append(0, np.cumsum(np.diff(x) != 0)))"),
    ("run-lengths", "py", "return np.diff(np.where(np.r_[True, x[1:] != x[:-1], True])[0])"),
    ("run-lengths", "rs", "x.to_vec().chunk_by(|a, b| a == b).map(|run| run.len()).collect()"),
    (
        "daily-peaks",
        "py",
        "return np.maximum.reduceat(readings, np.unique(days, return_index=True)[1])",
    ),
    (
        "daily-peaks",
        "py",
        """
        _, first, places = np.unique(days, return_index=True, return_inverse=True)
        peaks = readings[first]
        np.maximum.at(peaks, places, readings)
        return peaks""",
    ),
    (
        "daily-peaks",
        "rs",
        """
        let (mut peaks, mut last) = (Array2::zeros((0, readings.ncols())), None);
        for (day, row) in days.iter().zip(readings.rows()) {
            if last.replace(day) != Some(day) { peaks.push_row(row).unwrap() }
            peaks.slice_mut(s![-1, ..]).zip_mut_with(&row, |top, &v| *top = v.max(*top));
        }
        peaks""",
    ),
    (
        "daily-peaks",
        "rs",
        """
        let days = days.to_vec();
        let starts = (0..days.len()).zip(&days).zip([&usize::MAX].into_iter().chain(&days));
        let starts = starts.filter(|((_, day), before)| day != before).map(|((i, _), _)| i);
        let edges = Vec::from_iter(starts.chain([days.len()]));
        let mut peaks = Array2::zeros((edges.len() - 1, readings.ncols()));
        for (r, pair) in edges.windows(2).enumerate() {
            let today = readings.slice(s![pair[0]..pair[1], ..]);
            peaks.row_mut(r).assign(&today.fold_axis(Axis(0), i32::MIN, |&top, &v| top.max(v)));
        }
        peaks""",
    ),
    ("many-matrices", "py", "return (matrices @ vectors[..., None])[..., 0]"),
    ("many-matrices", "py", "return (matrices * vectors[:, None]).sum(axis=2)"),
    ("many-matrices", "rs", "(matrices * &vectors.slice(s![.., NewAxis, ..])).sum_axis(Axis(2))"),
    (
        "many-matrices",
        "rs",
        """
        let mut out = Array2::zeros(vectors.dim());
        for (p, matrix) in matrices.outer_iter().enumerate() {
            out.row_mut(p).assign(&matrix.dot(&vectors.row(p)));
        }
        out""",
    ),
]


@pytest.mark.parametrize(("name", "extension", "body"), RIGHT)
def test_another_vectorised_answer_passes(learn, name, extension, body):
    result = learn.body(name, extension, body)
    assert result["verdict"] == "ok", result["report"]


@pytest.mark.parametrize(
    ("name", "extension", "body"),
    [
        ("occurrences", "py", "return (ids[:, None] == ids).sum(axis=1)"),
        ("occurrences", "rs", "ids.mapv(|id| ids.iter().filter(|&&other| other == id).count())"),
        ("many-matrices", "py", "return np.diagonal(matrices @ vectors.T, 0, 0, 2).T"),
    ],
)
def test_a_table_of_all_pairs_is_wasteful(learn, name, extension, body):
    result = learn.body(name, extension, body)
    assert result["verdict"] == "wasteful", result["report"]


GRID = "h, w = picture.shape\nr, c = np.ogrid[:h, :w]\n"
BLOCKS = "h, w = (side // size for side in picture.shape)\ncut = picture[: h * size, : w * size]\n"
COLUMNS = "columns = np.arange(table.shape[1])\n"
SLIPS = [
    ("disc", "py", GRID + "return picture * (np.hypot(r - row, c - column) < radius)", "`<=`"),
    (
        "disc",
        "py",
        """
        r, c = np.meshgrid(np.arange(picture.shape[0]), np.arange(picture.shape[1]))
        return np.where(np.hypot(r - row, c - column) <= radius, picture, 0)""",
        "has the shape (w, h)",
    ),
    (
        "disc",
        "rs",
        """
        let mut out = picture.clone();
        for ((r, c), v) in out.indexed_iter_mut() {
            if (r as i32 - row).pow(2) + (c as i32 - column).pow(2) > radius { *v = 0 }
        }
        out""",
        "Square the radius",
    ),
    ("enlarge", "py", "return np.repeat(np.repeat(picture, tall), wide)", "flat"),
    ("enlarge", "py", "return np.kron(np.ones((tall, wide), int), picture)", "like tiles"),
    (
        "enlarge",
        "rs",
        """
        let wider = concatenate(Axis(1), &vec![picture.view(); wide]).unwrap();
        concatenate(Axis(0), &vec![wider.view(); tall]).unwrap()""",
        "like tiles",
    ),
    (
        "dither",
        "py",
        """
        (h, w), (a, b) = picture.shape, pattern.shape
        return picture > np.tile(pattern, (h // a, w // b))[:h, :w]""",
        "Only whole copies",
    ),
    (
        "dither",
        "py",
        """
        copies = np.ceil(np.divide(picture.shape, pattern.shape)).astype(int)
        return picture > np.tile(pattern, copies)""",
        "past the picture's edges",
    ),
    (
        "block-means",
        "py",
        BLOCKS + "return cut.reshape(h, w, -1).mean(axis=-1)",
        "not over a square",
    ),
    ("block-means", "py", BLOCKS + "return cut.reshape(size, h, size, w).mean(2).mean(0)", "far"),
    (
        "block-means",
        "rs",
        "Zip::from(picture.exact_chunks((size, size))).map_collect(|it| it.sum()) / size as f64",
        "`size * size`",
    ),
    ("window-median", "py", "return np.median(sliding_window_view(x, reach), -1)", "only `reach`"),
    (
        "window-median",
        "py",
        "return np.median(sliding_window_view(x, 2 * reach + 1).T, 1)",
        "across",
    ),
    ("window-median", "rs", "x.slice(s![reach..x.len() - reach]).to_owned()", "sorted first"),
    ("k-largest", "py", "return np.sort(np.partition(x, -k)[:, -k:])", "smallest of them is first"),
    ("k-largest", "py", "return np.flip(np.partition(x, -k)[:, -k:], axis=1)", "does not sort"),
    ("k-largest", "py", "return np.sort(x, axis=1)[:, -k:][::-1]", "order of the rows"),
    ("occurrences", "py", "return np.unique(ids, return_counts=True)[1]", "each different id"),
    (
        "occurrences",
        "py",
        """
        _, counts, places = np.unique(ids, return_counts=True, return_inverse=True)
        return counts[places]""",
        "whatever the order of your keywords",
    ),
    ("known-means", "py", "return np.mean(x, axis=0, where=x != np.nan)", "`==` never finds"),
    ("known-means", "py", "return (x * ~np.isnan(x)).sum(0) / (~np.isnan(x)).sum(0)", "times 0"),
    ("known-means", "py", "return np.nan_to_num(x).mean(axis=0)", "count as 0"),
    ("known-means", "py", "return x[~np.isnan(x)].mean(axis=0)", "makes the table flat"),
    (
        "fill-forward",
        "py",
        "return x[np.maximum.accumulate(np.arange(len(x)) * (x != np.nan))]",
        "Nothing is filled",
    ),
    (
        "fill-forward",
        "rs",
        "let mut last = 0.0;\nx.iter().map(|&v| { if !v.is_nan() { last = v } last }).collect()",
        "become 0",
    ),
    ("padded-rows", "py", COLUMNS + "return (table * (columns < lengths[:, None])).max(1)", "as 0"),
    (
        "padded-rows",
        "py",
        COLUMNS + "return np.where(columns > lengths[:, None], -np.inf, table).max(1)",
        "first value of the padding",
    ),
    (
        "run-lengths",
        "py",
        "return np.diff(np.nonzero(np.diff(x))[0] + 1)",
        "first run and the last",
    ),
    (
        "run-lengths",
        "py",
        "return np.diff(np.r_[0, np.where(np.diff(x))[0], len(x)])",
        "the last is 1 too long",
    ),
    (
        "run-lengths",
        "rs",
        """
        let (mut lengths, mut length) = (Vec::new(), 1);
        for pair in x.windows(2) {
            if pair[0] == pair[1] { length += 1 } else { lengths.push(length); length = 1 }
        }
        Array1::from(lengths)""",
        "The last run is missing",
    ),
    (
        "daily-peaks",
        "py",
        "return np.maximum.reduceat(readings, np.where(np.diff(days))[0] + 1)",
        "The first day is missing",
    ),
    (
        "daily-peaks",
        "py",
        "return np.maximum.reduceat(readings, np.r_[0, np.where(np.diff(days))[0] + 1, len(days)])",
        "takes only starts",
    ),
    ("many-matrices", "py", "return (vectors[:, None] @ matrices)[:, 0]", "transposed"),
    ("many-matrices", "py", "return np.matmul(matrices, vectors)", "as one matrix"),
    (
        "many-matrices",
        "rs",
        "(matrices * &vectors.slice(s![.., .., NewAxis])).sum_axis(Axis(2))",
        "Each row of the matrix is added up",
    ),
]


@pytest.mark.parametrize(("name", "extension", "body", "words"), SLIPS)
def test_a_slip_gets_its_cause(learn, name, extension, body, words):
    result = learn.body(name, extension, body)
    assert words in (result["cause"] or ""), result["report"]
