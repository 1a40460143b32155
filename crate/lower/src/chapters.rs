//! The few stretches that the pipeline falls into, for showing it to a reader.

use crate::pipeline::rows;

/// The pass that opens each chapter, and its title.
const CHAPTERS: [(&str, &str); 7] = [
    ("dxil-finalize-linkage", "Normalize"),
    ("inline", "Inline and simplify"),
    ("dxil-forward-handle-accesses", "Resources and intrinsics"),
    ("dxil-signatures", "Scalarize"),
    ("gvn-hoist", "Optimize"),
    ("fix-irreducible", "Legalize"),
    ("dxil-resource-implicit-binding", "Write DXIL"),
];

/// The title of the chapter that holds this row of the pipeline.
pub(crate) fn chapter_of(row: usize) -> Option<&'static str> {
    rows().get(..=row)?.iter().rev().find_map(|earlier| {
        let name = earlier.pass().name;
        let opened = CHAPTERS.iter().find(|&&(opener, _)| opener == name);
        opened.map(|&(_, title)| title)
    })
}

#[cfg(test)]
mod tests {
    use super::{CHAPTERS, chapter_of, rows};

    #[test]
    fn the_chapters_cover_the_pipeline_once_each() {
        let mut titles: Vec<_> = (0..rows().len()).map(chapter_of).collect();
        titles.dedup();
        assert_eq!(titles, CHAPTERS.map(|(_, title)| Some(title)));
    }
}
