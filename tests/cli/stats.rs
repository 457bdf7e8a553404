//! `veclife stats`.

use ndarray_stats::DeviationExt;
use ndarray_stats::histogram::{Bins, Edges};
use veclife::Field;

use crate::{output, veclife};

#[test]
fn it_prints_a_row_for_each_generation() {
    let csv = output(&mut veclife("stats --demo blinker -k 1"));
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(lines[0], "generation,population,density,births,deaths,n0,n1,n2,n3,n4,n5,n6,n7,n8");
    assert_eq!(lines[1..], ["0,3,0.12,0,0,10,8,5,2,0,0,0,0,0", "1,3,0.12,2,2,10,8,5,2,0,0,0,0,0"]);
    assert_eq!(output(&mut veclife("stats --demo block")).lines().count(), 102);

    let picture = veclife("stats --demo landscape -k 0").unwrap();
    assert!(String::from_utf8(picture.stderr).unwrap().contains("grey original"));
}

#[test]
fn a_full_field_has_cells_with_eight_neighbours_and_then_only_corners() {
    let csv = output(veclife("stats -k 1").write_stdin("####\n####\n####"));
    let rows: Vec<&str> = csv.lines().skip(1).collect();
    assert_eq!(rows[0], "0,12,1,0,0,0,0,0,4,0,6,0,0,2");
    assert!(rows[1].starts_with("1,4,0.3333333333333333,0,8,"), "{csv}");
}

#[test]
fn the_figures_agree_with_ndarray_stats() {
    // A bin excludes its right edge, so the eights need an edge at 9.
    let bins = Bins::new(Edges::from((0..=9).collect::<Vec<u8>>()));
    for size in ["1x1", "3x70", "400x33", "2x40000"] {
        let start = output(&mut veclife(&format!("run -k 0 --to grid --soup {size}")));
        let mut field: Field = start.parse().unwrap();
        let mut before = field.clone();
        for row in output(veclife("stats -k 2").write_stdin(start)).lines().skip(1) {
            let figures: Vec<usize> = row.split(',').map(|it| it.parse().unwrap_or(0)).collect();
            let mut histogram = [0; 9];
            for block in field.padded().windows((3, 3)) {
                histogram[bins.index_of(&(block.sum() - block[[1, 1]])).unwrap()] += 1;
            }
            assert_eq!((figures[1], &figures[5..14]), (field.population(), &histogram[..]));
            assert_eq!(figures[3] + figures[4], before.cells().count_neq(&field.cells()).unwrap());
            before = field.clone();
            field.step();
        }
    }
}

#[test]
fn the_packed_methods_count_what_the_slices_count() {
    for size in ["1x1", "2x7", "15x8", "16x64", "17x65", "130x129", "40x2100", "3x17000"] {
        let stats =
            |method| output(&mut veclife(&format!("stats -k 20 --soup {size} --method {method}")));
        let expected = stats("slices");
        assert_eq!([stats("words"), stats("bits")], [&*expected; 2], "{size}");
    }
}
