//! Finds the name that a misspelled one was meant to be.

/// The candidate that the fewest edits turn `name` into, unless it is too far off to be a slip of the keys.
pub fn nearest<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    // No name of ours is near something this long, and the distance takes quadratic time.
    if name.len() > 256 {
        return None;
    }
    let (edits, best) = candidates.map(|known| (distance(name, known), known)).min_by_key(|&(edits, _)| edits)?;
    (edits <= (name.len() / 2).max(1)).then_some(best)
}

/// Levenshtein's distance, ignoring case.
fn distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for (i, a) in from.bytes().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, b) in to.bytes().enumerate() {
            let replaced = diagonal + usize::from(!a.eq_ignore_ascii_case(&b));
            diagonal = row[j + 1];
            row[j + 1] = replaced.min(diagonal + 1).min(row[j] + 1);
        }
    }
    row[to.len()]
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_slip_finds_its_name_and_a_stranger_none() {
        let find = |name| nearest(name, &mut ["compile", "inspect", "opt"].into_iter());
        assert_eq!([find("complie"), find("OPT"), find("translate")], [Some("compile"), Some("opt"), None]);
    }
}
